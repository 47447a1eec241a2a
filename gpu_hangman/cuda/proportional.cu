// The twins of the two ways to draw in strategies/proportional.py.

// Without weights. The game's memory counts its attempts.
struct ByTrial {
  const Job& job;

  template <class Words>
  __device__ int choose(Game& game, Words& candidates) const {
    for (;;) {
      const u64 number = draw(game.key, game.memory++);
      const u64 word = candidates.nth(below(number, candidates.size));
      const int letter = job.first_copies[word * job.length + below(number << 32, job.length)];
      if (letter != REPEAT && !(game.guessed & bit(letter))) return letter;
    }
  }

  __device__ bool is_done(const Game& game, int candidates) const { return candidates == 1; }
};

struct ByMass {
  const Job& job;

  template <class Words>
  __device__ int choose(Game& game, Words& candidates) const {
    const u64 total = candidates.total_mass(game.guessed, game.hits());
    const u64 amount = below_wide(draw(game.key, game.turn()), total);
    const Located found = candidates.locate(game.guessed, amount);
    // A word has few offers, so stepping through them is quicker than a 64-bit division.
    const u64 weight = job.weights[found.word];
    u64 offers = job.letter_sets[found.word] & ~game.guessed;
    for (u64 passed = weight; passed <= found.into; passed += weight) offers &= offers - 1;
    return lowest_bit(offers);
  }

  __device__ bool is_done(const Game& game, int candidates) const { return candidates == 1; }
};

KERNEL play_proportional(JOB_PARAMETERS) {
  const Job job = JOB_FROM_PARAMETERS;
  play_by_handover(job, ByTrial{job});
}

KERNEL play_weighted_proportional(JOB_PARAMETERS) {
  const Job job = JOB_FROM_PARAMETERS;
  play_by_handover(job, ByMass{job});
}
