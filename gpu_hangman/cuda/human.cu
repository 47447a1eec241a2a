// The twin of strategies/human.py, for any secret. The tables are HumanModel's, in core/pools.py.

template <class Bits>
struct Human {
  static constexpr bool ANY_SECRET = true;
  static constexpr u32 TRIES = 16, KNOWS_SECRET = 255, CERTAIN = 1 << 16;  // as in core/pools.py
  static constexpr u32 STEPS = 8, MAGNITUDES = 42 * STEPS;
  static constexpr int BYTES = sizeof(Bits);

  const u32* recall;      // [positions, 2, MAGNITUDES]
  const u32* habit_sums;  // [letters shown, BYTES, 256]
  u32 leftmost;

  __device__ int step(const Pools<Bits>& pools, Game<Bits>& game, bool ready) const {
    if (!ready) return NO_LETTER;
    const u64 number = draw(game.key, game.try_number);
    const Bits weight = game.pool.weight + (pools.boards.listed ? 0 : extra_weight(pools, game));
    // Without a branch, so that the lanes stay together.
    const bool begins = (weight != 0) & (u32(number) % CERTAIN < chance(game, weight | !weight));
    if ((game.tries() < TRIES) & (begins | (game.tries() > 0))) {
      game.try_number++;
      return try_word(pools, game, below(number, weight), u32(number) >> 16);
    }
    if (game.part_number() + 1 == pools.boards.part_count) return from_habit(game, number);
    game.try_number = (game.try_number | 0xffff) + 1;
    game.part = pools.part(game.part_number()), game.pool = game.part.board;
    return NO_LETTER;
  }

  __device__ static Bits extra_weight(const Pools<Bits>& pools, const Game<Bits>& game) {
    const Bits* own = pools.secret_part(game.part_number());
    return draw(game.key, game.part_number() << 16 | KNOWS_SECRET) % CERTAIN < own[2] ? own[1] : 0;
  }

  // To try to think of a word, out of CERTAIN.
  __device__ u32 chance(const Game<Bits>& game, Bits weight) const {
    const int top = highest_bit(weight);
    const u32 magnitude = STEPS * (top - 1) + u32(u64(weight) * STEPS >> top);
    const u32 row = game.part.start + bit_count(game.pool.shown);
    return recall[(row * 2 + u32(game.shown >> game.part.start & 1)) * MAGNITUDES + magnitude];
  }

  // A letter of the word at an amount, if that word is a candidate. The secret's own weight is last.
  __device__ int try_word(const Pools<Bits>& pools, const Game<Bits>& game, Bits amount,
                          u32 which) const {
    Bits letters = game.part.letters;
    const u8* spelled = pools.secret() + game.part.start;
    if (amount < game.pool.weight) {
      const u32 word = pools.word_at(game.pool, amount);
      letters = pools.boards.letter_sets[word];
      spelled = pools.boards.letters + u64(word) * pools.boards.width;
    }
    Bits offers = letters & ~game.guessed;
    if (letters & game.missed() || !offers) return NO_LETTER;
    if (which >= leftmost) {  // stepping through the offers is quicker than a division
      const u32 span = CERTAIN - leftmost;
#pragma unroll 1
      for (u32 n = (which - leftmost) * bit_count(offers); n >= span; n -= span) offers &= offers - 1;
      return lowest_bit(offers);
    }
    spelled += lowest_bit(~game.shown >> game.part.start);
#pragma unroll 1
    while (pools.job.loose && game.guessed >> *spelled & 1) spelled++;
    return *spelled;
  }

  // First the byte of the unguessed letters that the draw falls in, and then the bit.
  __device__ int from_habit(const Game<Bits>& game, u64 number) const {
    const u32* sums = habit_sums + bit_count(game.shown) * (BYTES * 256);
    const Bits unguessed = ~game.guessed;
    u32 upto[BYTES], total = 0;
#pragma unroll
    for (int byte = 0; byte < BYTES; byte++)
      upto[byte] = total += sums[byte * 256 + u32(unguessed >> 8 * byte & 255)];
    const u32 amount = below(number, total);
    u32 chosen = 0, passed = 0;
#pragma unroll
    for (int byte = 0; byte < BYTES - 1; byte++)
      if (upto[byte] <= amount) chosen = byte + 1, passed = upto[byte];
    const u32 bits = u32(unguessed >> 8 * chosen);
    u32 within = 0;
#pragma unroll
    for (u32 step = 4; step; step /= 2)
      if (sums[chosen * 256 + (bits & ~(~0u << (within + step)))] <= amount - passed) within += step;
    return 8 * chosen + within;
  }
};

#define HUMAN_PARAMETERS const u32 *recall, const u32 *habit_sums, u32 leftmost

KERNEL play_human_32(JOB_PARAMETERS, POOL_PARAMETERS(u32), HUMAN_PARAMETERS) {
  play_from_pools<u32>(JOB_FROM_PARAMETERS, BOARDS_FROM_PARAMETERS,
                       Human<u32>{recall, habit_sums, leftmost});
}

KERNEL_64 play_human_64(JOB_PARAMETERS, POOL_PARAMETERS(u64), HUMAN_PARAMETERS) {
  play_from_pools<u64>(JOB_FROM_PARAMETERS, BOARDS_FROM_PARAMETERS,
                       Human<u64>{recall, habit_sums, leftmost});
}
