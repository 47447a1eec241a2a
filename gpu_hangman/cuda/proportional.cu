// `proportional` without weights: the twin of _by_trial in strategies/proportional.py.
//
// While a game has many candidates, the whole warp masks them. Once it has few, they are handed
// to one lane as a list. When every lane has a game, the lanes finish them in lockstep.

struct Game {
  u64 key;
  u64 guessed;
  u32 attempts;
  int left;  // candidates
  int mistakes;

  // Draw until a guess is accepted, and score it. nth(n) gives the n-th candidate's row.
  template <class Nth>
  __device__ int guess(const Job& job, const Item& item, Nth nth) {
    for (;;) {
      const u64 number = draw(key, attempts++);
      const u64 word = nth(below(number, left));
      const int letter = job.first_copies[word * job.length + below(number << 32, job.length)];
      if (letter == REPEAT || (guessed & bit(letter))) continue;
      guessed |= bit(letter);
      mistakes += !item.answers[letter];
      return letter;
    }
  }
};

// The warp's n-th candidate, on every lane. `before` is how many the earlier lanes hold.
__device__ inline int nth_candidate(const Candidates& candidates, int before, int n) {
  int word = 0;
  n -= before;
  if (0 <= n && n < candidates.own) {
    int i = 0;
    while (n >= __popcll(candidates.blocks[i * LANES])) n -= __popcll(candidates.blocks[i++ * LANES]);
    word = candidates.first_word(i) + nth_bit(candidates.blocks[i * LANES], n);
  }
  return warp_sum(word);
}

// Play on the whole warp until few candidates are left, and write those to list[n * LANES].
__device__ inline Game open_game(const Job& job, const Item& item, u64 key, int* list) {
  Game game{key, 0, 0, job.words, 0};
  Candidates candidates(job);
  while (game.left > FEW) {
    const int before = warp_sum_before(candidates.own);
    const int letter =
        game.guess(job, item, [&](int n) { return nth_candidate(candidates, before, n); });
    game.left = candidates.narrow(letter, item.answers[letter]);
  }
  candidates.list([&](int n, int word) { list[n * LANES] = word; });
  return game;
}

__device__ inline int finish_game(const Job& job, const Item& item, Game game, int* list) {
  while (game.left > 1) {
    const int letter = game.guess(job, item, [&](int n) { return list[n * LANES]; });
    game.left = narrow_list(job, list, game.left, letter, item.answers[letter]);
  }
  return game.mistakes;
}

KERNEL play_proportional(JOB_PARAMETERS) {
  const Job job = JOB_FROM_PARAMETERS;
  play_by_handover<Game>(
      job, [&](const Item& item, u64 key, int* list) { return open_game(job, item, key, list); },
      [&](const Item& item, Game game, int* list) { return finish_game(job, item, game, list); });
}
