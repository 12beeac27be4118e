// Turns what a program printed between two reads into its decision, as the referee would.
#pragma once

#include <algorithm>
#include <cstring>
#include <optional>
#include <vector>

#include "verifier/referee/protocol.hpp"
#include "verifier/search/player.hpp"

namespace kinghunt {

struct Speech {
  Decision decision = no_decision(Failure::PROTOCOL);
  bool ran_ahead = false;  // Something follows the move.
};

// A program says the same few things again and again, so each is parsed once.
class Listener {
 public:
  // `output` lies in a buffer of at least 16 bytes. `ending` is as in Snapshot. The answer holds
  // until the next call.
  const Speech& hear(std::string_view output, std::optional<Failure> ending) {
    if (output.size() >= sizeof(Text)) return unusual_ = parse(output, ending);
    Text text = 0;
    std::memcpy(&text, output.data(), sizeof text);
    const std::size_t tag = output.size() | (ending ? static_cast<std::size_t>(*ending) + 1 : 0)
                                                << 4;
    text = (text & ((Text{1} << 8 * output.size()) - 1)) << 8 | tag;
    const auto folded = static_cast<std::uint64_t>(text ^ text >> 61);
    Heard& entry = heard_[folded * 0x9E37'79B9'7F4A'7C15 >> (64 - INDEX_BITS)];
    if (entry.text != text) [[unlikely]]
      entry = {text, parse(output, ending)};
    return entry.speech;
  }

 private:
  using Text = __uint128_t;  // Four bits each of length and ending, and then up to 15 bytes.
  static_assert(FAILURE_NAMES.size() < 16);
  static constexpr int INDEX_BITS = 12;

  struct Heard {
    Text text = 0;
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
