// The `proportional` strategy; cpu_fallback/lockstep.py explains its draw.
//
// While a game has many candidates, the whole warp masks them. Once it has few, they are handed
// to one lane as a list. When every lane has a game, the lanes finish them in lockstep.

constexpr int FEW = 64;      // as in player.py
constexpr int REPEAT = 255;  // as in gpu_hangman/core/board.py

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

__device__ inline int nth_bit(u64 bits, int n) {
  int position = 0;
  for (int width = 32; width; width /= 2) {
    const int lower = __popcll((bits >> position) & low_bits(width));
    if (n >= lower) n -= lower, position += width;
  }
  return position;
}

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
    const u64 answer = item.answers[letter];
    int kept = 0;
    for (int n = 0; n < game.left; n++) {
      const int word = list[n * LANES];
      if (fits(job.positions[u64(word) * job.alphabet + letter], answer, job.loose))
        list[kept++ * LANES] = word;
    }
    game.left = kept;
  }
  return game.mistakes;
}

extern "C" __global__ void __launch_bounds__(WARPS_PER_BLOCK * LANES, BLOCKS_PER_SM)
    play_proportional(JOB_PARAMETERS) {
  const Job job = JOB_FROM_PARAMETERS;
  int* lists = reinterpret_cast<int*>(warp_scratch(job) + job.depth * LANES);  // [FEW, LANES]
  for_each_item(job, [&](const Item& item) {
    for (int first = 0; first < item.games; first += LANES) {
      const int playing = min(LANES, item.games - first);
      Game own{};
      for (int taker = 0; taker < playing; taker++) {
        const Game game = open_game(job, item, item.game_key(first + taker), lists + taker);
        if (lane() == taker) own = game;
      }
      __syncwarp();
      if (lane() < playing) atomicAdd(&item.tally[finish_game(job, item, own, lists + lane())], 1u);
      __syncwarp();  // the lists are about to be written again
    }
  });
}
