// Joins the shards of a proof into the result that a single run gives.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reports/result.hpp"

namespace kinghunt {

// Takes one shard at a time, so that thousands need no more memory than one.
class Merger {
 public:
  // Throws an InputError, with `name` in it, if the part does not belong with those before it.
  void add(const std::string& name, const Result& part);
  Result finish();

 private:
  struct Seen {
    std::string name;
    std::string reason;
  };

  void begin(const Result& part, const Shard& shard);
  void refuse_other_proof(const std::string& name, const Result& part, const Shard& shard) const;
  void add_shells(const Result& part);
  void add_run(const Run& run);
  // The first shard that is missing or incomplete, or 0.
  [[nodiscard]] int first_unfinished() const;
  // What keeps the shards from covering every start; empty if nothing does.
  [[nodiscard]] std::string shortfall() const;

  Result whole_;
  int count_ = 0;
  int split_ = 0;
  std::string build_;
  bool searched_ = false;
  std::vector<Shell> shells_;
  std::map<int, Seen> seen_;
};

}  // namespace kinghunt
