// A board's letters and weights to the arrays that the games are played on; see Job in common.cu.
// `positions`, `bitsets` and `mass_planes` arrive as zeros.
//
// No kernel writes to an array that was uploaded: with unified memory, that is the caller's own.

extern "C" __global__ void encode(const u8* letters, u8* first_copies, u64* positions,
                                  u64* letter_sets, u64* bitsets, const u64* weights,
                                  u64* mass_planes, int words, int length, int alphabet, int depth,
                                  int planes, int most_offers) {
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
      first_copies[u64(word) * length + position] = seen & bit(letter) ? REPEAT : letter;
      seen |= bit(letter);
      at[letter] |= bit(position);
      join(letter, position);
    }
    letter_sets[word] = seen;
    for (int letter = 0; letter < alphabet; letter++) join(letter, length + __popcll(at[letter]));

    for (int hits = 0; hits < __popcll(seen); hits++) {
      u64* plane_0 = mass_planes + u64(hits * depth + block) * (planes * LANES) + owner;
      for (u64 rest = mass_of(weights[word], __popcll(seen) - hits, most_offers); rest;
           rest &= rest - 1)
        atomicOr(&plane_0[lowest_bit(rest) * LANES], bit(word % 64));
    }
  }
}
