// The twin of strategies/human.py. core/recall.py describes the tables and the draw.

struct Human {
  static constexpr int CERTAIN = 1 << 16, STEPS = 8;

  const Job& job;
  const int* recall;  // [2, length + 1, magnitudes]
  const int* habits;  // [length + 1, alphabet]
  int magnitudes, leftmost;

  __device__ u64 stake(int word, u64 guessed) const {
    return job.letter_sets[word] & ~guessed ? job.weights[word] : 0;
  }

  template <class Locate>
  __device__ int choose(const StakedGame& game, u64 weight, Locate locate) const {
    const u64 number = draw(game.key, game.turn());
    const int top = 63 - __clzll((long long)weight), shown = __popcll(game.shown);
    const int magnitude = STEPS * (top - 1) + int(weight * STEPS >> top);
    const int row = int(game.shown & 1) * (job.length + 1) + shown;
    if (int(number % CERTAIN) >= recall[row * magnitudes + magnitude])
      return from_habit(habits + shown * job.alphabet, game.guessed, number);
    return from_word(locate(below_wide(number, weight)).word, game.guessed, (number >> 16) % CERTAIN);
  }

  __device__ bool is_done(const StakedGame& game) const { return __popcll(game.shown) == job.length; }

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
};

KERNEL play_human(JOB_PARAMETERS, const int* recall, const int* habits, int magnitudes,
                  int leftmost) {
  const Job job = JOB_FROM_PARAMETERS;
  play_staked(job, Human{job, recall, habits, magnitudes, leftmost});
}
