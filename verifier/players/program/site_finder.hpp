// Tells at which site a program stands. A backtrace is slow, so each one that has been made is
// remembered as a path of return addresses to compare.
#pragma once

#include <deque>
#include <vector>

#include "verifier/players/program/image.hpp"
#include "verifier/players/program/liveness.hpp"

namespace kinghunt {

class SiteFinder {
 public:
  SiteFinder(const ProgramImage& image, Liveness& liveness) : image_(image), liveness_(liveness) {}

  Site& find(x86::AddressSpace& space, x86::Address pc);

 private:
  struct Node {
    x86::Address slot = 0;  // Whose word chooses among the children.
    Site* site = nullptr;
    Site* site_if_dead = nullptr;  // Where the path ends if the slot is marked.
    std::vector<std::pair<std::uint64_t, Node*>> children;

    [[nodiscard]] Node* child(std::uint64_t word) const;
  };

  Site& add(x86::AddressSpace& space, x86::Address pc, std::uint64_t first_word);

  const ProgramImage& image_;
  Liveness& liveness_;
  std::deque<Node> nodes_{1};
};

}  // namespace kinghunt
