// A board's letters to the arrays that the games are played on; see Job in common.cu.
// `positions` and `bitsets` arrive as zeros, and `letters` leaves as first_copies.

extern "C" __global__ void encode(u8* letters, u64* positions, u64* letter_sets, u64* bitsets,
                                  int words, int length, int alphabet, int depth) {
  for (int word = blockIdx.x * blockDim.x + threadIdx.x; word < words;
       word += gridDim.x * blockDim.x) {
    const int block = word / 64;
    const auto join = [&](int letter, int row) {
      u64* set = bitsets + u64(letter * (2 * length + 1) + row) * (depth * LANES);
      atomicOr(&set[block % depth * LANES + block / depth], bit(word % 64));
    };
    u8* spelled = letters + u64(word) * length;
    u64* at = positions + u64(word) * alphabet;
    u64 seen = 0;
    for (int position = 0; position < length; position++) {
      const int letter = spelled[position];
      if (seen & bit(letter)) spelled[position] = REPEAT;
      seen |= bit(letter);
      at[letter] |= bit(position);
      join(letter, position);
    }
    letter_sets[word] = seen;
    for (int letter = 0; letter < alphabet; letter++) join(letter, length + __popcll(at[letter]));
  }
}
