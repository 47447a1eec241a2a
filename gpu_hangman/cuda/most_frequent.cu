// The strategies that guess the most frequent letter.
//
// Until two letters tie, all games against a secret are the same game, so the warp plays that
// opening once. The few candidates left are then packed 32 to a chunk, and the lanes play a game
// each, in lockstep, on masks over those chunks. cpu_fallback/openings.py explains why a tie
// between letters that every candidate holds needs no draw.

enum TieBreak { SHUFFLED, FIRST, AFRESH };  // as in core/draws.py

// Candidates are counted in an int, and weighed in a u64. Each has a kernel of its own.
template <class Count>
constexpr bool WEIGHED = sizeof(Count) == sizeof(u64);

// The letters in the most candidates. A set of Letters is a u64, or a u32 where the alphabet fits,
// which halves the work on it.
template <class Count, class Letters>
struct Leaders {
  Letters letters = 0;
  Letters absent = 0;  // letters in no candidate, which need never be counted again
  Count most = 0;

  __device__ void offer(int letter, Count count) {
    if (count == 0) absent |= Letters(1) << letter;
    if (count > most) letters = 0, most = count;
    if (count == most) letters |= Letters(1) << letter;
  }

  __device__ bool tied(Count all) const { return most < all && bit_count(letters) > 1; }
};

// Where an opening ends. In scratch, each chunk is
//     holds[alphabet]  keeps[alphabet]  mask[32 lanes]  word[32]
struct Fork {
  u32* chunks;
  int alphabet;
  int size;  // candidates
  int mistakes;
  u64 unknown;  // letters that are unguessed and in some candidate
  u64 tied;
  u64 in_secret;

  __device__ u32* chunk(int c) const { return chunks + c * (2 * alphabet + 2 * LANES); }
  __device__ u32& holds(int c, int letter) const { return chunk(c)[letter]; }
  __device__ u32& keeps(int c, int letter) const { return chunk(c)[alphabet + letter]; }
  __device__ u32& mask(int c) const { return chunk(c)[2 * alphabet + lane()]; }
  __device__ u32& word(int n) const { return chunk(n / LANES)[2 * alphabet + LANES + n % LANES]; }

  // The number, or the weight, of some candidates of one chunk.
  template <class Count>
  __device__ Count measure(const Job& job, int c, u32 members) const {
    if (!WEIGHED<Count>) return __popc(members);
    Count weight = 0;
    for_each_bit(members, [&](int n) { weight += job.weights[word(c * LANES + n)]; });
    return weight;
  }
};

template <class Count>
__device__ inline Fork play_opening(const Job& job, const Item& item, int tie_break,
                                    Candidates& candidates) {
  u32* chunks = reinterpret_cast<u32*>(warp_scratch(job) + job.depth * LANES);
  const u64 in_secret = job.letter_sets[job.secrets[item.slot]];
  Fork fork{chunks, job.alphabet, job.words, 0, low_bits(job.alphabet), 0, in_secret};
  while (fork.size > 1) {
    Leaders<Count, u64> leaders;
    for_each_bit(fork.unknown, [&](int letter) {
      leaders.offer(letter,
                    WEIGHED<Count> ? candidates.weight_holding(letter) : candidates.holding(letter));
    });
    fork.unknown &= ~leaders.absent;
    fork.tied = leaders.letters;
    const int letter = lowest_bit(leaders.letters);
    const bool several = tie_break != FIRST && __popcll(leaders.letters) > 1;
    if (several && candidates.holding(letter) < fork.size) break;
    fork.unknown &= ~bit(letter);
    fork.mistakes += !item.answers[letter];
    candidates.narrow(letter, item.answers[letter]);
    fork.size = candidates.size;
  }
  return fork;
}

__device__ inline void pack(const Job& job, const Item& item, const Candidates& candidates,
                            const Fork& fork) {
  candidates.list([&](int n, int word) { fork.word(n) = word; });
  __syncwarp();  // the words are listed
  for (int c = 0; c * LANES < fork.size; c++) {
    const int n = c * LANES + lane();
    for_each_bit(fork.unknown, [&](int letter) {
      const u64 at = n < fork.size ? job.positions[u64(fork.word(n)) * job.alphabet + letter] : 0;
      const u32 holds = __ballot_sync(ALL_LANES, at != 0);
      const u32 keeps = __ballot_sync(ALL_LANES, fits(at, item.answers[letter], job.loose));
      if (lane() == 0) fork.holds(c, letter) = holds, fork.keeps(c, letter) = keeps;
    });
  }
  __syncwarp();  // the chunks are packed
}

template <class Letters>
__device__ inline int break_tie(int tie_break, Letters tied, u64 key, int turn) {
  if (tie_break == AFRESH) {
    for (int skip = below(draw(key, turn), bit_count(tied)); skip; skip--) tied &= tied - 1;
    return lowest_bit(tied);
  }
  int winner = 0;
  u64 highest = 0;
  for_each_bit(tied, [&](int letter) {
    const u64 rank = draw(key, letter);
    if (rank >= highest) highest = rank, winner = letter;
  });
  return winner;
}

// One lane's game from the fork on. Most forks are one chunk, whose mask can stay in a register.
template <class Count, class Letters, bool ONE_CHUNK>
__device__ inline int play_from_fork(const Job& job, const Fork& fork, int tie_break, u64 key) {
  const int chunks = ONE_CHUNK ? 1 : (fork.size + LANES - 1) / LANES;
  u32 only_mask = 0;
  auto mask = [&](int c) -> u32& { return ONE_CHUNK ? only_mask : fork.mask(c); };
  for (int c = 0; c < chunks; c++) mask(c) = u32(low_bits(fork.size - c * LANES));

  const Letters in_secret = Letters(fork.in_secret);
  Letters unknown = Letters(fork.unknown), guesses = Letters(fork.tied);
  int mistakes = fork.mistakes;
  for (bool tied = true;;) {
    if (tied) {
      const int turn = mistakes + bit_count(in_secret & ~unknown);
      guesses = Letters(1) << break_tie(tie_break, guesses, key, turn);
    }
    unknown &= ~guesses;
    mistakes += bit_count(guesses & ~in_secret);
    int left = 0;
    for (int c = 0; c < chunks; c++) {
      for_each_bit(guesses, [&](int letter) { mask(c) &= fork.keeps(c, letter); });
      left += __popc(mask(c));
    }
    if (left <= 1) return mistakes;

    Leaders<Count, Letters> leaders;
    Count all = 0;
    for (int c = 0; c < chunks; c++) all += fork.measure<Count>(job, c, mask(c));
    for_each_bit(unknown, [&](int letter) {
      Count count = 0;
#pragma unroll 2  // any further, and registers spill
      for (int c = 0; c < chunks; c++)
        count += fork.measure<Count>(job, c, mask(c) & fork.holds(c, letter));
      leaders.offer(letter, count);
    });
    unknown &= ~leaders.absent;
    guesses = leaders.letters;
    tied = leaders.tied(all);
  }
}

template <class Count, class Letters>
__device__ inline int play_from_fork(const Job& job, const Fork& fork, int tie_break, u64 key) {
  return fork.size <= LANES ? play_from_fork<Count, Letters, true>(job, fork, tie_break, key)
                            : play_from_fork<Count, Letters, false>(job, fork, tie_break, key);
}

// Scratch has room for a fork of `room` candidates. A secret with more is left out, and its need
// is written to `needs`.
template <class Count>
__device__ inline void play_ties(const Job& job, int tie_break, int room, int* needs) {
  for_each_item(job, [&](const Item& item) {
    Candidates candidates(job);
    const Fork fork = play_opening<Count>(job, item, tie_break, candidates);
    if (fork.size == 1) {
      if (lane() == 0) item.tally[fork.mistakes] = item.games;
      return;
    }
    if (fork.size > room) {
      if (lane() == 0) atomicMax(&needs[item.slot], fork.size);
      return;
    }
    pack(job, item, candidates, fork);
    for (int first = 0; first < item.games; first += LANES) {
      if (first + lane() < item.games) {
        const u64 key = item.game_key(first + lane());
        const int mistakes = job.alphabet <= 32
                                 ? play_from_fork<Count, u32>(job, fork, tie_break, key)
                                 : play_from_fork<Count, u64>(job, fork, tie_break, key);
        atomicAdd(&item.tally[mistakes], 1u);
      }
      __syncwarp();  // start the next 32 games together
    }
  });
}

KERNEL play_most_frequent(JOB_PARAMETERS, int tie_break, int room, int* needs) {
  play_ties<int>(JOB_FROM_PARAMETERS, tie_break, room, needs);
}

KERNEL play_heaviest(JOB_PARAMETERS, int tie_break, int room, int* needs) {
  play_ties<u64>(JOB_FROM_PARAMETERS, tie_break, room, needs);
}
