// The strategies that guess the most frequent letter, from the end of a secret's opening.
//
// All its games then run through one small graph, which the warp builds as they need it. A node is
// a position with a real tie, and an edge is one of the tied letters with every forced guess after
// it. So the candidates are masked once for each position, and a lane's game only draws and follows
// edges. cpu_fallback/ties.py has the same graph, and says why a disjoint tie is a single node.

constexpr int NODE_SLOTS = 1024;  // as in most_frequent.py
constexpr u32 UNEXPLORED = ~0u;

// The candidates at the end of an opening, 32 to a chunk. Lane l looks after the letters l and
// l + 32, and only it reads their entries.
struct Fork {
  struct Entry {
    u32 holds;  // the chunk's candidates that hold the letter
    u32 loses;  // and those that do not fit the secret's answer to it
  };

  Entry* entries;  // [chunks, alphabet]
  u32* rows;       // [size] on the board
  int size, alphabet;
  u64 unknown, in_secret;  // letters

  __device__ Entry& entry(int chunk, int letter) const { return entries[chunk * alphabet + letter]; }

  // Call visit(half, letter) for those of this lane's letters that are in a set.
  template <class Visit>
  __device__ void for_own(u64 letters, Visit visit) const {
    if (u32(letters) >> lane() & 1) visit(0, lane());
    if (alphabet > LANES && u32(letters >> LANES) >> lane() & 1) visit(1, lane() + LANES);
  }

  __device__ void pack(const Board& board, const u64* answers, bool loose) const {
    for_own(unknown, [&](int, int letter) {
      const u64 answer = answers[letter];
      for (int first = 0; first < size; first += LANES) {
        Entry packed{0, 0};
#pragma unroll 2
        for (int n = min(first + LANES, size); n-- > first;) {
          const u64 at = board.positions[u64(rows[n]) * alphabet + letter];
          packed.holds += packed.holds + (at != 0);
          packed.loses += packed.loses + !fits(at, answer, loose);
        }
        entry(first / LANES, letter) = packed;
      }
    });
  }

  // A chunk's candidates once these letters have been guessed.
  __device__ u32 members(int chunk, u64 guessed) const {
    u32 lost = 0;
    for_own(guessed, [&](int, int letter) { lost |= entry(chunk, letter).loses; });
    return u32(low_bits(size - chunk * LANES)) & ~warp_or(lost);
  }
};

// The set of letters for whose lanes and halves a condition holds.
__device__ inline u64 letters_where(bool lower, bool upper) {
  return lanes_where(lower) | u64(lanes_where(upper)) << LANES;
}

struct Node {
  u64 unknown;  // its name: the letters that are unguessed and in some candidate
  u64 tied;
  u64 only_hit;  // in a disjoint tie, the secret's letter, as a set; otherwise empty
};

// An edge is its target << 8 | the mistakes on the way. Node 0 is the end of the game.
template <class Count>
struct Graph {
  const Board& board;
  const Fork& fork;
  int tie_break;
  Node* nodes;
  u32* edges;  // [nodes, alphabet]
  u32* slots;  // [NODE_SLOTS] a node, by a hash of its name; it may be stale
  u32 size;

  // The number, or the weight, of some candidates of one chunk.
  __device__ Count measure(int chunk, u32 members) const {
    if (!WEIGHED<Count>) return __popc(members);
    Count weight = 0;
    for_each_bit(members, [&](int n) { weight += board.weights[fork.rows[chunk * LANES + n]]; });
    return weight;
  }

  // Make every forced guess from a position, on the whole warp. Returns the edge to where that ends.
  __device__ u32 reach(u64 unknown) {
    for (u32 mistakes = 0;;) {
      const u64 guessed = fork.unknown & ~unknown;
      Count counts[2] = {0, 0}, everyone = 0;
      int left = 0;
#pragma unroll 1
      for (int chunk = 0; chunk * LANES < fork.size; chunk++) {
        const u32 members = fork.members(chunk, guessed);
        left += __popc(members), everyone += measure(chunk, members);
        fork.for_own(unknown, [&](int half, int letter) {
          counts[half] += measure(chunk, members & fork.entry(chunk, letter).holds);
        });
      }
      if (left == 1) return mistakes;
      const Count most = warp_max(counts[0] > counts[1] ? counts[0] : counts[1]);
      u64 tied = letters_where(counts[0] == most, counts[1] == most);
      unknown = letters_where(counts[0], counts[1]);
      if (tie_break == FIRST) tied &= -tied;
      if (most < everyone && bit_count(tied) > 1) {
        const bool disjoint = is_disjoint(tied, guessed);
        const u64 hit = tied & fork.in_secret;
        if (hit || !disjoint) return find(Node{unknown, tied, disjoint ? hit : 0}) << 8 | mistakes;
      }
      unknown &= ~tied, mistakes += bit_count(tied & ~fork.in_secret);
    }
  }

  // Does no candidate hold two of these letters?
  __device__ bool is_disjoint(u64 tied, u64 guessed) const {
    u32 holders = 0, holdings = 0;
#pragma unroll 1
    for (int chunk = 0; chunk * LANES < fork.size; chunk++) {
      const u32 members = fork.members(chunk, guessed);
      u32 own = 0;
      fork.for_own(tied, [&](int, int letter) {
        const u32 holding = members & fork.entry(chunk, letter).holds;
        own |= holding, holdings += __popc(holding);
      });
      holders += __popc(warp_or(own));
    }
    return warp_sum(holdings) == holders;
  }

  // The number of a node, which is added if it is not found.
  __device__ u32 find(const Node& node) {
    u32& slot = slots[node.unknown * 0x9E3779B97F4A7C15ull >> 54];
    const u32 found = slot;
    if (found && found < size && nodes[found].unknown == node.unknown) return found;
    __syncwarp();  // every lane has read the slot
    if (lane() == 0) nodes[size] = node, slot = size;
    fork.for_own(node.tied, [&](int, int letter) { edges[size * fork.alphabet + letter] = UNEXPLORED; });
    __syncwarp();  // the node is written
    return size++;
  }

  // Each lane's edge from a node by a letter; 0 from node 0. The warp explores those that are new.
  __device__ u32 follow(u32 from, int letter) {
    const u32 place = from * fork.alphabet + letter;
    u32 edge = from ? edges[place] : 0;
    while (const u32 waiting = lanes_where(edge == UNEXPLORED)) {
      const int leader = highest_bit(waiting);
      const u64 guess = bit(from_lane(leader, letter));
      const u32 found =
          reach(nodes[from_lane(leader, from)].unknown & ~guess) + !(guess & fork.in_secret);
      if (place == from_lane(leader, place)) edge = found;
      if (lane() == leader) edges[place] = found;
      __syncwarp();  // the edge is written
    }
    return edge;
  }
};

// `shuffled`: the letter with the greatest draw goes first. In a disjoint tie, all that go before
// the secret's letter are mistakes.
__device__ inline int by_order(const Node& node, u64 key, u32& mistakes) {
  int winner = highest_bit(node.only_hit ? node.only_hit : node.tied);
  u64 highest = draw(key, winner);
  const auto offer = [&](int letter) {
    const u64 rank = draw(key, letter);
    if (rank <= highest) return;
    if (node.only_hit) mistakes++;
    else highest = rank, winner = letter;
  };
  const u64 others = node.tied ^ bit(winner);
  for_each_bit(u32(others), offer);  // by halves, which is quicker
  for_each_bit(u32(others >> 32), [&](int letter) { offer(letter + 32); });
  return winner;
}

// `random`: each turn draws one of the letters that are still tied.
__device__ inline int afresh(const Node& node, u64 key, u64 in_secret, u32& mistakes) {
  const u32 hits = bit_count(in_secret & ~node.unknown);
  u32 left = bit_count(node.tied);
  if (!node.only_hit) return nth_bit(node.tied, below(draw(key, hits + mistakes), left));
  for (u32 place = bit_count(node.tied & (node.only_hit - 1)); left > 1; left--, mistakes++) {
    const u32 drawn = below(draw(key, hits + mistakes), left);
    if (drawn == place) break;
    place -= drawn < place;
  }
  return highest_bit(node.only_hit);
}

// Scratch has a set of words, and then room for `most_nodes` and a fork of `room` candidates. A
// secret with more is left out, and its need is written to `needs`.
template <class Count>
__device__ inline void play_ties(const Job& job, const Board& board, const int* secrets,
                                 int tie_break, int most_nodes, int room, int* needs) {
  Node* nodes = reinterpret_cast<Node*>(warp_scratch(job) + board.depth * LANES);
  Fork::Entry* entries = reinterpret_cast<Fork::Entry*>(nodes + most_nodes);
  u32* rows = reinterpret_cast<u32*>(entries + room / LANES * job.alphabet);
  for_each_item(job, [&](const Item& item) {
    const u64* answers = board.positions + u64(secrets[item.slot]) * job.alphabet;
    Candidates candidates(job, board);
    const Opening opening = play_opening<Count>(candidates, answers, tie_break);
    if (int(candidates.size) > room) {
      if (lane() == 0) atomicMax(&needs[item.slot], int(candidates.size));
      return;
    }
    candidates.list(rows);
    __syncwarp();  // the words are listed
    const u64 in_secret = board.letter_sets[secrets[item.slot]];
    const Fork fork{entries, rows, int(candidates.size), job.alphabet, opening.unknown, in_secret};
    fork.pack(board, answers, job.loose);

    Graph<Count> graph{board, fork, tie_break, nodes, rows + room + NODE_SLOTS, rows + room, 0};
    u32 root = 0;
    for (int game = lane(); game - lane() < item.games; game += LANES) {
      // A game adds at most a node for each letter.
      if (!graph.size || int(graph.size) > most_nodes - LANES * job.alphabet) {
        graph.size = 1;
        root = graph.reach(fork.unknown) + opening.mistakes;
        if (root >> 8 == 0) {  // no tie matters
          if (lane() == 0) item.tally[root] = item.games;
          return;
        }
      }
      const u64 key = item.game_key(game);
      u32 at = game < item.games ? root >> 8 : 0, mistakes = root & 255;
      do {
        int letter = 0;
        if (at)
          letter = tie_break == AFRESH ? afresh(nodes[at], key, in_secret, mistakes)
                                       : by_order(nodes[at], key, mistakes);
        const u32 edge = graph.follow(at, letter);
        at = edge >> 8, mistakes += edge & 255;
      } while (lanes_where(at));
      if (game < item.games) atomicAdd(&item.tally[mistakes], 1u);
    }
  });
}

#define TIE_PARAMETERS const int *secrets, int tie_break, int most_nodes, int room, int *needs

KERNEL play_most_frequent(JOB_PARAMETERS, BOARD_PARAMETERS, TIE_PARAMETERS) {
  play_ties<u32>(JOB_FROM_PARAMETERS, BOARD_FROM_PARAMETERS, secrets, tie_break, most_nodes, room,
                 needs);
}

KERNEL_64 play_heaviest(JOB_PARAMETERS, BOARD_PARAMETERS, TIE_PARAMETERS) {
  play_ties<u64>(JOB_FROM_PARAMETERS, BOARD_FROM_PARAMETERS, secrets, tie_break, most_nodes, room,
                 needs);
}
