// Turns what a program printed between two reads into its decision, as the referee would.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <vector>

#include "verifier/referee/protocol.hpp"
#include "verifier/search/player.hpp"

namespace kinghunt {

struct Speech {
  Response decision = no_decision(Failure::PROTOCOL);
  bool ran_ahead = false;  // Something follows the move.
};

// A program says the same few things again and again, so each is parsed once.
class Listener {
 public:
  // `output` lies in a buffer of at least 16 bytes. `ending` is as in Snapshot. The answer holds
  // until the next call.
  const Speech& hear(std::string_view output, std::optional<Failure> ending) {
    if (output.size() >= sizeof(Text)) return unusual_ = parse(output, ending);
    Text text;
    std::memcpy(&text, output.data(), sizeof text);
    Text mask;
    std::memcpy(&mask, reinterpret_cast<const char*>(&MASKS) + sizeof text - output.size(),
                sizeof mask);
    const std::size_t tag = output.size() | (ending ? static_cast<std::size_t>(*ending) + 1 : 0)
                                                << 4;
    text = {text[0] & mask[0], (text[1] & mask[1]) | tag << 56};
    Heard& entry =
        heard_[(text[0] + (text[1] ^ text[1] >> 29)) * 0x9E37'79B9'7F4A'7C15 >> (64 - INDEX_BITS)];
    if (((entry.text[0] ^ text[0]) | (entry.text[1] ^ text[1])) != 0) [[unlikely]]
      entry = {text, parse(output, ending)};
    return entry.speech;
  }

 private:
  // Up to 15 bytes, and then four bits each of length and ending.
  using Text = std::array<std::uint64_t, 2>;
  static constexpr std::array<std::uint64_t, 4> MASKS = {~0UL, ~0UL, 0, 0};  // Read at an offset.
  static_assert(FAILURE_NAMES.size() < 16);
  static constexpr int INDEX_BITS = 12;

  struct Heard {
    Text text{};
    Speech speech;
  };

  [[gnu::noinline]] static Speech parse(std::string_view output, std::optional<Failure> ending) {
    MoveReader reader;
    const MoveReader::Heard heard = reader.read(output);
    if (heard == MoveReader::Heard::GARBAGE) return {};
    const bool closed = ending && ending != Failure::HANG;
    if (heard == MoveReader::Heard::MOVE ||
        (closed && reader.finish() == MoveReader::Heard::MOVE)) {
      return {{reader.move(), 0}, !std::ranges::all_of(output, MoveReader::is_blank)};
    }
    return {no_decision(ending.value_or(Failure::PROTOCOL))};
  }

  std::vector<Heard> heard_ = std::vector<Heard>(1 << INDEX_BITS);
  Speech unusual_;
};

}  // namespace kinghunt
