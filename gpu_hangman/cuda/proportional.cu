// The twin of strategies/proportional.py, for listed secrets.

template <class Bits>
struct Proportional {
  static constexpr bool ANY_SECRET = false;
  // Most tries fail, and the rest of a step costs more than a try. It divides tries_before_scan.
  static constexpr u32 TRIES_A_STEP = 4;

  __device__ int step(const Pools<Bits>& pools, Game<Bits>& game, bool ready) const {
    const u32 blanks = pools.job.length - bit_count(game.shown);
    Bits offers = 0;
    u32 blank = 0;
    bool trying = ready;
#pragma unroll 1
    for (u32 n = 0; n < TRIES_A_STEP && trying; n++) {
      const u64 number = draw(game.key, game.try_number++);
      const u32 word = pools.word_at(game.pool, below(number, game.pool.weight));
      const Bits letters = pools.boards.letter_sets[word];
      offers = letters & ~game.guessed, blank = below(number << 32, blanks);
      trying = (blank >= bit_count(offers)) | ((letters & game.missed()) != 0);
    }
    const u32 tries_before_scan = min((game.pool.size | 31) + 1, 1024u);  // as in core/pools.py
    for_each_bit(lanes_where(trying && game.tries() == tries_before_scan), [&](int unlucky) {
      const Pool<Bits> pool{0, 0, from_lane(unlucky, game.pool.first),
                            from_lane(unlucky, game.pool.size)};
      const u64 number = from_lane(unlucky, draw(game.key, game.try_number));
      const Bits found = scan(pools, pool, from_lane(unlucky, game.guessed), game.part, number);
      if (lane() == unlucky)
        offers = found, blank = below(number << 32, bit_count(found)), trying = false;
    });
    return ready && !trying ? nth_bit(offers, blank) : NO_LETTER;
  }

  // On the whole warp, draw a candidate by its weight times its offers, and return those. The secret
  // has some, so there is always one to find.
  __device__ Bits scan(const Pools<Bits>& pools, const Pool<Bits>& pool, Bits guessed,
                       const Part<Bits>& part, u64 number) const {
    const u32* rows = pools.boards.rows + pool.first;
    Bits offers;
    const auto mass_at = [&](u32 i) -> Bits {
      const u32 row = rows[min(i, pool.size - 1)];
      const Bits letters = pools.boards.letter_sets[row];
      offers = letters & ~guessed;
      if ((i >= pool.size) | ((letters & guessed & ~part.letters) != 0)) return 0;
      return pools.boards.weights[row] * bit_count(offers);
    };
    Bits own = 0;
#pragma unroll 1
    for (u32 i = lane(); i - lane() < pool.size; i += LANES) own += mass_at(i);
    Bits amount = below(number, warp_sum(own));
    for (u32 i = lane();; i += LANES) {
      const Bits mass = mass_at(i), total = warp_sum(mass);
      if (amount < total)
        return from_lane(highest_bit(lanes_where(warp_sum_before(mass) <= amount)), offers);
      amount -= total;
    }
  }
};

KERNEL play_proportional_32(JOB_PARAMETERS, POOL_PARAMETERS(u32)) {
  play_from_pools<u32>(JOB_FROM_PARAMETERS, BOARDS_FROM_PARAMETERS, Proportional<u32>{});
}

KERNEL_64 play_proportional_64(JOB_PARAMETERS, POOL_PARAMETERS(u64)) {
  play_from_pools<u64>(JOB_FROM_PARAMETERS, BOARDS_FROM_PARAMETERS, Proportional<u64>{});
}
