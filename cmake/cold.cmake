# COLD_CODE matches the sources that do their work once for a run or a build, and never for each game.
string(JOIN "|" COLD_CODE
  ^reports/ ^verifier/cli/ ^verifier/toolchain/
  "^verifier/players/strategy/(compiled|purity|source|submission)[.]"
  "^verifier/verdict/(attempt|choice|lost_game|merger|next_steps|other_builds|plan|verify_strategy)[.]")
