// Strategies that draw a candidate with a chance in proportion to a stake, which weights enter.
//
// As in proportional.cu, the whole warp masks a game until few candidates are left, and then the
// lanes finish a game each. A Guesser gives a word's stake, chooses a letter, and says when a game
// can cost no more.

struct StakedGame {
  u64 key;
  u64 guessed;
  u64 shown;  // positions
  int left;   // candidates
  int mistakes;

  __device__ int turn() const { return __popcll(guessed); }

  __device__ void record(int letter, u64 answer) {
    guessed |= bit(letter);
    shown |= answer;
    mistakes += !answer;
  }
};

// With the candidates' stakes laid end to end: the one at some amount, and how far into its stake.
struct Located {
  int word;
  u64 into;
};

// Every lane gets the same letter.
template <class Guesser>
__device__ inline int choose_on_warp(const Guesser& guesser, const StakedGame& game,
                                     const Candidates& candidates) {
  u64 own = 0;
  candidates.each([&](int word) { own += guesser.stake(word, game.guessed); });
  const u64 before = warp_sum_before(own);
  return guesser.choose(game, warp_sum(own), [&](u64 amount) {
    Located found{0, 0};
    u64 start = before;
    if (amount - before < own)
      candidates.each([&](int word) {
        if (start > amount) return;
        found = {word, amount - start};
        start += guesser.stake(word, game.guessed);
      });
    return Located{warp_sum(found.word), warp_sum(found.into)};
  });
}

template <class Guesser>
__device__ inline int choose_on_lane(const Guesser& guesser, const StakedGame& game,
                                     const int* list) {
  u64 total = 0;
  for (int n = 0; n < game.left; n++) total += guesser.stake(list[n * LANES], game.guessed);
  return guesser.choose(game, total, [&](u64 amount) {
    for (const int* word = list;; word += LANES) {
      const u64 stake = guesser.stake(*word, game.guessed);
      if (amount < stake) return Located{*word, amount};
      amount -= stake;
    }
  });
}

template <class Guesser>
__device__ inline void play_staked(const Job& job, const Guesser& guesser) {
  const auto open = [&](const Item& item, u64 key, int* list) {
    StakedGame game{key, 0, 0, job.words, 0};
    Candidates candidates(job);
    while (game.left > FEW) {
      const int letter = choose_on_warp(guesser, game, candidates);
      game.record(letter, item.answers[letter]);
      game.left = candidates.narrow(letter, item.answers[letter]);
    }
    candidates.list([&](int n, int word) { list[n * LANES] = word; });
    return game;
  };
  const auto finish = [&](const Item& item, StakedGame game, int* list) {
    while (!guesser.is_done(game)) {
      const int letter = choose_on_lane(guesser, game, list);
      game.record(letter, item.answers[letter]);
      game.left = narrow_list(job, list, game.left, letter, item.answers[letter]);
    }
    return game.mistakes;
  };
  play_by_handover<StakedGame>(job, open, finish);
}

// The twin of _by_stake in strategies/proportional.py.
struct WeightedProportional {
  const Job& job;

  __device__ u64 stake(int word, u64 guessed) const {
    return job.weights[word] * __popcll(job.letter_sets[word] & ~guessed);
  }

  template <class Locate>
  __device__ int choose(const StakedGame& game, u64 total, Locate locate) const {
    const Located found = locate(below_wide(draw(game.key, game.turn()), total));
    const int n = int(found.into / job.weights[found.word]);
    return nth_bit(job.letter_sets[found.word] & ~game.guessed, n);
  }

  __device__ bool is_done(const StakedGame& game) const { return game.left == 1; }
};

KERNEL play_weighted_proportional(JOB_PARAMETERS) {
  const Job job = JOB_FROM_PARAMETERS;
  play_staked(job, WeightedProportional{job});
}
