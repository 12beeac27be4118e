/* King hunt for SPIN. The rules and the strategy are in spin_glue.cpp.

   Only the position after White's move is stored, as in the proof: a start is chosen inside an
   atomic sequence, and Black's step with White's answer is one transition.

   SPIN checks that no move loses at once. It does not count moves or look for loops, which the
   proof also does. */

c_decl {
  int chunk_count(void);
  int load_chunk(int chunk);
  int first_move(int start, unsigned char *state);
  int next_move(int step, unsigned char *state);
}

/* First a chunk of starts, then a block of eight within it. Zero in every stored state. */
short choice;
/* Six coordinates, and then a bit for each step that Black may take. */
byte state[7];

#define CHOOSE_UP_TO(last) c_code { now.choice = last; }; do :: break :: choice > 0 -> choice-- od
#define WHITE(moves) c_code { if (!moves) uerror("White loses"); now.choice = 0; }
#define START(i) :: WHITE(first_move(8 * now.choice + i, now.state))
#define REPLY(i) :: d_step { state[6] & (1 << i); WHITE(next_move(i, now.state)) }

active proctype game() {
  atomic {
    CHOOSE_UP_TO(chunk_count() - 1);
    CHOOSE_UP_TO((load_chunk(now.choice) - 1) / 8);
    if START(0) START(1) START(2) START(3) START(4) START(5) START(6) START(7) fi
  };
end:
  do REPLY(0) REPLY(1) REPLY(2) REPLY(3) REPLY(4) REPLY(5) REPLY(6) REPLY(7) od
}
