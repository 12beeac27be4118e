// Catch2's own crash handlers would displace those that guard users' code.
#if KINGHUNT_CATCH_MAJOR >= 3
#include <catch2/catch_session.hpp>
#include <catch2/internal/catch_fatal_condition_handler.hpp>

// This version comes compiled, with the handlers in. These definitions take their place.
Catch::FatalConditionHandler::FatalConditionHandler() = default;
Catch::FatalConditionHandler::~FatalConditionHandler() = default;
void Catch::FatalConditionHandler::engage_platform() {}
void Catch::FatalConditionHandler::disengage_platform() noexcept {}
#else
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

int main(int argc, char** argv) { return Catch::Session().run(argc, argv); }
