// The twin of strategies/human.py. core/recall.py describes the tables and the draw.

struct Human {
  static constexpr int CERTAIN = 1 << 16, STEPS = 8;

  const Job& job;
  const int* recall;  // [2, length + 1, magnitudes]
  const int* habits;  // [length + 1, alphabet]
  int magnitudes, leftmost;

  // The game's memory is the magnitude of the candidates' weight when it was last added up, counted
  // down from the table's last. The weight only falls, and her chance to recall falls with it. So
  // where no word would come to mind at the old weight, the new one is not needed.
  template <class Words>
  __device__ int choose(Game& game, Words& candidates) const {
    const u64 number = draw(game.key, game.turn());
    const int shown = __popcll(game.shown), luck = int(number % CERTAIN);
    const int row = int(game.shown & 1) * (job.length + 1) + shown;
    const int* at_most = recall + (row + 1) * magnitudes - 1;
    if (luck < at_most[-int(game.memory)]) {
      const u64 weight = candidates.total_mass(game.guessed, game.hits());
      game.memory = magnitudes - 1 - magnitude(weight);
      if (luck < at_most[-int(game.memory)]) {
        const int word = candidates.locate(game.guessed, below_wide(number, weight)).word;
        return from_word(word, game.guessed, (number >> 16) % CERTAIN);
      }
    }
    const int* weights = habits + shown * job.alphabet;
    return Words::ON_WARP ? from_habit_on_warp(weights, game.guessed, number)
                          : from_habit(weights, game.guessed, number);
  }

  __device__ bool is_done(const Game& game, int candidates) const {
    return __popcll(game.shown) == job.length;
  }

  __device__ static int magnitude(u64 weight) {
    const int top = highest_bit(weight);
    return STEPS * (top - 1) + int(weight * STEPS >> top);
  }

  __device__ int from_word(int word, u64 guessed, int which) const {
    const u64 left = job.letter_sets[word] & ~guessed;
    if (which >= leftmost)
      return nth_bit(left, (which - leftmost) * __popcll(left) / (CERTAIN - leftmost));
    const u8* letter = job.first_copies + u64(word) * job.length;
    while (*letter == REPEAT || !(left & bit(*letter))) letter++;
    return *letter;
  }

  __device__ int from_habit(const int* weights, u64 guessed, u64 number) const {
    int total = 0, chosen = 0;
    for (int letter = 0; letter < job.alphabet; letter++)
      if (!(guessed & bit(letter))) total += weights[letter];
    for (int amount = below(number, total);; chosen++)
      if (!(guessed & bit(chosen)) && (amount -= weights[chosen]) < 0) return chosen;
  }

  // The same draw, with two letters to a lane.
  __device__ int from_habit_on_warp(const int* weights, u64 guessed, u64 number) const {
    const int letter = 2 * lane(), open = int((low_bits(job.alphabet) & ~guessed) >> letter);
    const int first = open & 1 ? weights[letter] : 0;
    const int both = first + (open & 2 ? weights[letter + 1] : 0);
    const int before = warp_sum_before(both), amount = below(number, warp_sum(both));
    return from_lane(lane_at(before, amount), letter + (amount - before >= first));
  }
};

KERNEL play_human(JOB_PARAMETERS, const int* recall, const int* habits, int magnitudes,
                  int leftmost) {
  const Job job = JOB_FROM_PARAMETERS;
  play_by_handover(job, Human{job, recall, habits, magnitudes, leftmost});
}
