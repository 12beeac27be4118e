// Short pieces of random machine code that reach only the memory of a BareProcessor.
#pragma once

#include <random>
#include <span>
#include <string>
#include <vector>

#include "tests/support/bare_processor.hpp"

namespace kinghunt::test {

using Dice = std::mt19937_64;

struct CodeSample {
  std::string code;
  x86::Address address;
  std::uint32_t sure_flags;  // The others are undefined afterwards, or no code reads them.
};

// Up to `per_form` samples of each form of instruction that goes on to the next and is modelled,
// and then as many sequences of them. They follow each other in memory, with `gap` bytes between.
std::vector<CodeSample> random_code(int per_form, std::size_t gap, Dice& dice);

// Values that sometimes are equal, zero or all ones.
void fill_randomly(std::span<std::uint8_t> bytes, Dice& dice);
ProcessorState random_state(const CodeSample& sample, Dice& dice);

std::string disassemble(const CodeSample& sample);

}  // namespace kinghunt::test
