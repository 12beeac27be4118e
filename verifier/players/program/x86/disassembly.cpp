#include "verifier/players/program/x86/disassembly.hpp"

#include <set>

namespace kinghunt::x86 {

std::uint32_t Disassembly::live_flags(Address pc) {
  using Role = Instruction::Role;
  if (const auto known = live_flags_.find(pc); known != live_flags_.end()) return known->second;

  // A path is an address, and the flags that still have the value they had at `pc`.
  std::vector<std::pair<Address, std::uint32_t>> paths{{pc, STATUS_FLAGS}};
  std::set<std::pair<Address, std::uint32_t>> seen;
  std::uint32_t live = 0;
  while (!paths.empty()) {
    auto [address, intact] = paths.back();
    paths.pop_back();
    if (intact == 0 || !seen.emplace(address, intact).second) continue;
    if (const auto known = live_flags_.find(address); known != live_flags_.end()) {
      live |= known->second & intact;
      continue;
    }
    const Instruction instruction = at(address);
    const Role role = instruction.role;
    if (role == Role::CALLS || role == Role::RETURNS || role == Role::TRAPS ||
        role == Role::UNKNOWN) {
      continue;
    }
    live |= instruction.flags_read() & intact;
    intact &= ~instruction.flags_replaced();
    if (role != Role::JUMPS) paths.emplace_back(instruction.next(), intact);
    if (role != Role::JUMPS && role != Role::BRANCHES) continue;
    if (const std::optional<Address> target = instruction.target())
      paths.emplace_back(*target, intact);
  }
  return live_flags_[pc] = live;
}

}  // namespace kinghunt::x86
