// Comes before a strategy, and makes each of its RULEs list itself at start-up, whether or not the
// rule ever fires. C++14, like all that is compiled with a strategy.
#pragma once

#include "rule_site.hpp"

#undef KINGHUNT_NUMBER_RULE
#define KINGHUNT_NUMBER_RULE(name, number)                                           \
  [] {                                                                               \
    struct KinghuntRule {                                                            \
      static ::kinghunt_rules::Site site() { return {"" name, __FILE__, __LINE__}; } \
    };                                                                               \
    static_cast<void>(&::kinghunt_rules::Listed<KinghuntRule, number>::DONE);        \
    return number;                                                                   \
  }()

namespace kinghunt_rules {

constexpr int MAX_RULES = 255;

namespace {

Site sites[MAX_RULES];  // NOLINT(misc-definitions-in-headers): one list per strategy.

template <class Rule, int NUMBER>
struct Listed {
  static_assert(NUMBER <= MAX_RULES, "a strategy may have at most 255 RULEs");
  static const Site DONE;
};

template <class Rule, int NUMBER>
const Site Listed<Rule, NUMBER>::DONE = sites[NUMBER - 1] = Rule::site();

}  // namespace
}  // namespace kinghunt_rules
