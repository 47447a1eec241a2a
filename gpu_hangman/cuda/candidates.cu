// One game's candidates, as a bitset spread over the warp. Job in common.cu has the layout.
//
// Every lane calls every method. A pass over the blocks has no branch inside it, so that the
// compiler can unroll it and start several loads before the first has arrived.

// With the candidates' masses laid end to end: the one at some amount, and how far into its mass.
struct Located {
  int word;
  u64 into;
};

struct Candidates {
  static constexpr bool ON_WARP = true;

  const Job& job;
  u64* blocks;    // this lane's; block i is blocks[i * LANES]
  int own;        // how many this lane holds
  int size;       // and the whole warp
  u64 own_mass;  // as of the last total_mass

  __device__ explicit Candidates(const Job& of)
      : job(of), blocks(warp_scratch(of) + lane()), size(of.words), own_mass(0) {
    __builtin_assume(job.depth > 0);  // spares every pass a test
    own = min(job.words, first_word(lane() + 1, 0)) - min(job.words, first_word(lane(), 0));
#pragma unroll 2
    for (int i = 0; i < job.depth; i++) blocks[i * LANES] = i < own / 64 ? ~0ull : 0;
    if (own % 64) blocks[own / 64 * LANES] = bit(own % 64) - 1;
  }

  __device__ int first_word(int owner, int i) const { return (owner * job.depth + i) * 64; }

  __device__ const u64* bitset(int letter, int row) const {
    return job.bitsets + u64(letter * (2 * job.length + 1) + row) * (job.depth * LANES) + lane();
  }

  // Keep the candidates that are in all these sets. __ldg promises that no store changes a set.
  template <class... Sets>
  __device__ void keep(const Sets*... sets) {
    own = 0;
#pragma unroll 4
    for (int i = 0; i < job.depth; i++)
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
  __device__ int holding(int letter) const {
    const u64* lacking = bitset(letter, job.length);
    int count = 0;
#pragma unroll 4
    for (int i = 0; i < job.depth; i++) count += __popcll(blocks[i * LANES] & ~lacking[i * LANES]);
    return warp_sum(count);
  }

  // The same, by weight.
  __device__ u64 weight_holding(int letter) const {
    const u64* lacking = bitset(letter, job.length);
    u64 weight = 0;
    for (int i = 0; own && i < job.depth; i++)
      for_each_bit(blocks[i * LANES] & ~lacking[i * LANES],
                   [&](int at) { weight += job.weights[first_word(lane(), i) + at]; });
    return warp_sum(weight);
  }

  // The n-th candidate: first its lane, then that lane's block, and then the block's bit.
  __device__ int nth(int n) const {
    if (size == job.words) return n;
    const int before = warp_sum_before(own), owner = lane_at(before, n);
    n -= from_lane(owner, before);
    __syncwarp();  // the owner's blocks are written
    const u64* owned = blocks - lane() + owner;
    for (int first = 0;; first += LANES) {
      const u64 block = first + lane() < job.depth ? owned[(first + lane()) * LANES] : 0;
      const int count = __popcll(block), earlier = warp_sum_before(count);
      const int at = lane_at(earlier, n);
      n -= from_lane(at, earlier);
      const u64 found = from_lane(at, block);
      if (n < __popcll(found)) return first_word(owner, first + at) + nth_bit_on_warp(found, n);
      n -= __popcll(found);
    }
  }

  // Lane k looks at bits 2k and 2k + 1.
  __device__ static int nth_bit_on_warp(u64 bits, int n) {
    const int pair = 2 * lane_at(__popcll(bits & (bit(2 * lane()) - 1)), n);
    return pair + (__popcll(bits & ((2ull << pair) - 1)) <= n);
  }

  // All the candidates hold the letters that have hit, and no other guessed one, so their masses
  // follow from the number of hits. Counting a plane at a time reads whole cache lines, where
  // looking up each word's weight would read one line for each lane.
  __device__ u64 total_mass(u64 guessed, int hits) {
    const u64* planes = job.mass_planes + u64(hits * job.depth) * (job.planes * LANES) + lane();
    own_mass = 0;
    for (int i = 0; i < job.depth; i++, planes += job.planes * LANES) {
      const u64 block = blocks[i * LANES];
      u64 mass = 0;
#pragma unroll 4
      for (int k = job.planes; k--;) mass += mass + __popcll(block & planes[k * LANES]);
      own_mass += mass;
    }
    return warp_sum(own_mass);
  }

  // Call total_mass first. The warp goes through one lane's blocks, two words to a lane.
  __device__ Located locate(u64 guessed, u64 amount) const {
    const u64 before = warp_sum_before(own_mass);
    const int owner = lane_at(before, amount);
    amount -= from_lane(owner, before);
    for (int i = 0;; i++) {
      const u64 block = from_lane(owner, blocks[i * LANES]);
      if (!block) continue;
      const int word = first_word(owner, i) + 2 * lane(), pair = int(block >> 2 * lane());
      const u64 first = pair & 1 ? mass_of(job, word, guessed) : 0;
      const u64 both = first + (pair & 2 ? mass_of(job, word + 1, guessed) : 0);
      const u64 earlier = warp_sum_before(both), total = from_lane(LANES - 1, earlier + both);
      if (amount < total) {
        const int at = lane_at(earlier, amount);
        const u64 into = amount - earlier;
        const Located own_find = into < first ? Located{word, into} : Located{word + 1, into - first};
        return {from_lane(at, own_find.word), from_lane(at, own_find.into)};
      }
      amount -= total;
    }
  }

  // Call put(n, word) for the n-th candidate, on the lane that owns it.
  template <class Put>
  __device__ void list(Put put) const {
    int n = warp_sum_before(own) + own;
    for (int i = job.depth; i--;)
      for_each_bit(blocks[i * LANES], [&](int at) { put(--n, first_word(lane(), i) + at); });
  }
};
