// The strategies that guess the most frequent letter, while there are many candidates.
//
// Until two letters tie, all games against a secret are the same game, so the warp plays that
// opening once. cpu_fallback/openings.py explains why a tie between letters that every candidate
// holds needs no draw. ties.cu takes over from there.

enum TieBreak { SHUFFLED, FIRST, AFRESH };  // as in core/draws.py

// Candidates are counted in a u32, and weighed in a u64. Each has a kernel of its own.
template <class Count>
constexpr bool WEIGHED = sizeof(Count) == sizeof(u64);

// Sets of words are bitsets of 32 * depth blocks, 64 words a block. Each lane owns a run of
// consecutive words, so that a prefix sum over lanes numbers the candidates in order. The runs
// are interleaved in memory, so that the warp's loads are coalesced:
//
//     set[i * 32 + lane]   holds words (lane * depth + i) * 64 and up
struct Board {
  u64* positions;    // [words, alphabet]; core/board.py describes this and the next
  u64* letter_sets;  // [words]
  // [alphabet, 2 * length + 1, 32 * depth]. Row p has the words with the letter at position p, and
  // row length + k those with exactly k copies of it. Any answer is an AND of a few of them.
  u64* bitsets;
  const u64* weights;  // [words]
  int words, depth;
};

#define BOARD_PARAMETERS \
  u64 *positions, u64 *letter_sets, u64 *bitsets, const u64 *weights, int words, int depth
#define BOARD_FROM_PARAMETERS {positions, letter_sets, bitsets, weights, words, depth}

// Fill a Board from its words' letters. `positions` and `bitsets` arrive as zeros.
//
// No kernel writes to an array that was uploaded: with unified memory, that is the caller's own.
extern "C" __global__ void encode(const u8* letters, int length, int alphabet, BOARD_PARAMETERS) {
  for (int word = blockIdx.x * blockDim.x + threadIdx.x; word < words;
       word += gridDim.x * blockDim.x) {
    const int owner = word / 64 / depth, block = word / 64 % depth;
    const auto join = [&](int letter, int row) {
      u64* set = bitsets + u64(letter * (2 * length + 1) + row) * (depth * LANES);
      atomicOr(&set[block * LANES + owner], bit(word % 64));
    };
    u64* at = positions + u64(word) * alphabet;
    u64 seen = 0;
    for (int position = 0; position < length; position++) {
      const int letter = letters[u64(word) * length + position];
      seen |= bit(letter);
      at[letter] |= bit(position);
      join(letter, position);
    }
    letter_sets[word] = seen;
    for (int letter = 0; letter < alphabet; letter++) join(letter, length + __popcll(at[letter]));
  }
}

// One game's candidates, as a bitset that is spread over the warp, at the start of its scratch.
//
// Every lane calls every method. A pass over the blocks has no branch inside it, so that the
// compiler can unroll it and start several loads before the first has arrived.
struct Candidates {
  const Job& job;
  const Board& board;
  u64* blocks;  // this lane's; block i is blocks[i * LANES]
  u32 own;      // how many this lane holds
  u32 size;     // and the whole warp

  __device__ Candidates(const Job& of, const Board& on)
      : job(of), board(on), blocks(warp_scratch(of) + lane()), size(on.words) {
    __builtin_assume(board.depth > 0);  // spares every pass a test
    own = min(board.words, first_word(lane() + 1, 0)) - min(board.words, first_word(lane(), 0));
#pragma unroll 2
    for (int i = 0; i < board.depth; i++) blocks[i * LANES] = i < int(own / 64) ? ~0ull : 0;
    if (own % 64) blocks[own / 64 * LANES] = bit(own % 64) - 1;
  }

  __device__ int first_word(int owner, int i) const { return (owner * board.depth + i) * 64; }

  __device__ const u64* bitset(int letter, int row) const {
    const u64 number = letter * (2 * job.length + 1) + row;
    return board.bitsets + number * (board.depth * LANES) + lane();
  }

  // Keep the candidates that are in all these sets. __ldg promises that no store changes a set.
  template <class... Sets>
  __device__ void keep(const Sets*... sets) {
    own = 0;
#pragma unroll 4
    for (int i = 0; i < board.depth; i++)
      own += __popcll(blocks[i * LANES] &= (__ldg(sets + i * LANES) & ...));
  }

  // Mask out the words that do not fit an answer.
  __device__ void narrow(int letter, u64 answer) {
    const u64* copies = bitset(letter, job.length + __popcll(answer));
    if (!answer) keep(copies);
    for_each_bit(answer, [&](int position) {
      const u64* here = bitset(letter, position);
      keep(here, job.loose ? here : copies);
    });
    size = warp_sum(own);
  }

  // How many candidates hold a letter.
  __device__ u32 holding(int letter) const {
    const u64* lacking = bitset(letter, job.length);
    u32 count = 0;
#pragma unroll 4
    for (int i = 0; i < board.depth; i++)
      count += __popcll(blocks[i * LANES] & ~lacking[i * LANES]);
    return warp_sum(count);
  }

  // The same, by weight.
  __device__ u64 weight_holding(int letter) const {
    const u64* lacking = bitset(letter, job.length);
    u64 weight = 0;
    for (int i = 0; own && i < board.depth; i++)
      for_each_bit(blocks[i * LANES] & ~lacking[i * LANES],
                   [&](int at) { weight += board.weights[first_word(lane(), i) + at]; });
    return warp_sum(weight);
  }

  __device__ void list(u32* rows) const {
    int n = warp_sum_before(own) + own;
    for (int i = board.depth; i--;)
      for_each_bit(blocks[i * LANES], [&](int at) { rows[--n] = first_word(lane(), i) + at; });
  }
};

struct Opening {
  u64 unknown;  // letters that are unguessed, and may be in a candidate
  int mistakes;
};

// Play until a tie needs a draw, or until so few candidates are left that ties.cu is quicker.
template <class Count>
__device__ inline Opening play_opening(Candidates& candidates, const u64* answers, int tie_break) {
  constexpr u32 FEW = 256;  // no more than `usual_room` in most_frequent.py
  Opening opening{low_bits(candidates.job.alphabet), 0};
  while (candidates.size > FEW) {
    Count most = 0;
    u64 leaders = 0;
    for_each_bit(opening.unknown, [&](int letter) {
      const Count count =
          WEIGHED<Count> ? candidates.weight_holding(letter) : candidates.holding(letter);
      if (count == 0) opening.unknown &= ~bit(letter);
      if (count > most) leaders = 0, most = count;
      if (count == most) leaders |= bit(letter);
    });
    const int letter = lowest_bit(leaders);
    const bool several = tie_break != FIRST && __popcll(leaders) > 1;
    if (several && candidates.holding(letter) < candidates.size) break;
    opening.unknown &= ~bit(letter);
    opening.mistakes += !answers[letter];
    candidates.narrow(letter, answers[letter]);
  }
  return opening;
}
