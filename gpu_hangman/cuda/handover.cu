// The strategies that draw a candidate, whose games part ways from the first guess.
//
// While a game has many candidates, the whole warp masks them. Once it has few, they are handed
// to one lane as a list. When every lane has a game, the lanes finish them in lockstep.

constexpr int FEW = 64;  // as in module.py

struct Game {
  u64 key;
  u64 guessed;
  u64 shown;   // positions
  u64 memory;  // the guesser's own, zero at first
  int mistakes;

  __device__ int turn() const { return __popcll(guessed); }
  __device__ int hits() const { return turn() - mistakes; }
};

// One lane's candidates, with the methods of Candidates. The n-th is words[n * LANES].
struct CandidateList {
  static constexpr bool ON_WARP = false;

  const Job& job;
  int* words;
  int size;

  __device__ int nth(int n) const { return words[n * LANES]; }

  __device__ void narrow(int letter, u64 answer) {
    int kept = 0;
    for (int n = 0; n < size; n++) {
      const int word = nth(n);
      if (fits(job.positions[u64(word) * job.alphabet + letter], answer, job.loose))
        words[kept++ * LANES] = word;
    }
    size = kept;
  }

  __device__ u64 total_mass(u64 guessed, int hits) const {
    u64 total = 0;
    for (int n = 0; n < size; n++) total += mass_of(job, nth(n), guessed);
    return total;
  }

  __device__ Located locate(u64 guessed, u64 amount) const {
    for (int n = 0;; n++) {
      const u64 mass = mass_of(job, nth(n), guessed);
      if (amount < mass) return {nth(n), amount};
      amount -= mass;
    }
  }
};

template <class Guesser, class Words>
__device__ inline void take_turn(const Guesser& guesser, const Item& item, Game& game,
                                 Words& candidates) {
  const int letter = guesser.choose(game, candidates);
  const u64 answer = item.answers[letter];
  game.guessed |= bit(letter);
  game.shown |= answer;
  game.mistakes += !answer;
  candidates.narrow(letter, answer);
}

// A Guesser has choose(game, candidates), which on the warp gives every lane the same letter, and
// is_done(game, candidates left), which says when a game can cost no more.
template <class Guesser>
__device__ inline void play_by_handover(const Job& job, const Guesser& guesser) {
  int* lists = reinterpret_cast<int*>(warp_scratch(job) + job.depth * LANES);  // [FEW, LANES]
  for_each_item(job, [&](const Item& item) {
    for (int first = 0; first < item.games; first += LANES) {
      const int playing = min(LANES, item.games - first);
      Game own{};
      CandidateList own_list{job, lists + lane(), 0};
      for (int taker = 0; taker < playing; taker++) {
        Game game{item.game_key(first + taker), 0, 0, 0, 0};
        Candidates candidates(job);
        while (candidates.size > FEW) take_turn(guesser, item, game, candidates);
        candidates.list([&](int n, int word) { lists[n * LANES + taker] = word; });
        if (lane() == taker) own = game, own_list.size = candidates.size;
      }
      __syncwarp();  // the lists are written
      if (lane() < playing) {
        while (!guesser.is_done(own, own_list.size)) take_turn(guesser, item, own, own_list);
        atomicAdd(&item.tally[own.mistakes], 1u);
      }
      __syncwarp();  // the lists are about to be written again
    }
  });
}
