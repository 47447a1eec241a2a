// The games of the strategies that draw from pools. core/pools.py says what a pool is, and how a
// try spends its random number.
//
// Each lane plays one of the secret's games at a time, and the lanes take a step together. The pools
// after one hit belong to the board, and are the same for all secrets. When a lane needs a later
// one that is not in the warp's table, the whole warp masks it out of the pool that the lane has.
// Scratch is fixed: a lane that finds no room waits, and when all are waiting the scratch is emptied.
//
// Bits holds a set of letters, a set of positions or a weight. It is a u32 wherever all three fit,
// which halves the work on them, and otherwise a u64.

constexpr int NO_LETTER = -1;
constexpr u32 POOL_SLOTS = 2053;  // as in pools.py. A prime, which spreads the longer patterns

// The host side in pools.py builds these.
template <class Bits>
struct Boards {
  const u8* letters;        // [words, width]; JoinedBoards has this and the next three
  const Bits* letter_sets;  // [words]
  const Bits* weights;      // [words]
  const Bits* answers;      // [alphabet, words]
  // [shared + warps * room] the pools, end to end: the boards themselves, each one's words sorted by
  // their answer to each letter, and then each warp's own. One array spares the lanes a pointer.
  u32* rows;
  Bits* running;  // beside `rows`, if weighted: each pool's weight up to and including each word
  // A class is the words of a board that give one answer to one letter: a pool after one hit.
  const Bits* class_answers;  // [classes]
  const u32* class_starts;    // [classes + 1] in `rows`
  const u32* first_classes;   // [parts, alphabet + 1]
  const u32* parts;           // [part_count, 4]: first position, length, first row and words
  const u8* secrets;          // [secret_count, length]
  const Bits* secret_parts;   // [secret_count, part_count, 3]: letters, extra weight and its share
  u32 words, width, part_count, shared, room;
  int weighted, listed;
};

#define POOL_PARAMETERS(Bits)                                                                     \
  const u8 *letters, const Bits *letter_sets, const Bits *weights, const Bits *answers, u32 *rows, \
      Bits *running, const Bits *class_answers, const u32 *class_starts,                          \
      const u32 *first_classes, const u32 *parts, const u8 *secrets, const Bits *secret_parts,    \
      u32 words, u32 width, u32 part_count, u32 shared, u32 room, int weighted, int listed
#define BOARDS_FROM_PARAMETERS                                                                    \
  {letters, letter_sets, weights, answers, rows, running, class_answers, class_starts,            \
   first_classes, parts, secrets, secret_parts, words, width, part_count, shared, room,           \
   weighted, listed}

template <class Bits>
struct alignas(8) Pool {
  Bits shown;  // the positions whose letters it has been masked by. Against one secret, its name
  Bits weight;
  u32 first;  // in the boards' rows
  u32 size;
};

// One word of the secret.
template <class Bits>
struct Part {
  Bits positions, letters;
  u32 start;
  Pool<Bits> board;
};

template <class Bits>
struct Game {
  u64 key;
  u32 try_number;  // as in core/pools.py
  Bits guessed, shown;
  Part<Bits> part;  // the one that it is thinking about,
  Pool<Bits> pool;  // and its pool for that

  __device__ u32 tries() const { return try_number & 0xffff; }
  __device__ u32 part_number() const { return try_number >> 16 & 255; }
  __device__ Bits missed() const { return guessed & ~part.letters; }
  __device__ bool has_its_pool() const { return pool.shown == (shown & part.positions); }
};

// A warp's pools for one secret. Its scratch is the table, in which a later pool takes an earlier
// one's place.
template <class Bits>
struct Pools {
  static constexpr int HALVES = sizeof(Bits) / 4;

  const Job& job;
  const Boards<Bits>& boards;
  const u32 slot;  // of the secret
  Pool<Bits>* table;
  u32 end, limit;  // of the warp's own pools, in the boards' rows
  Bits own_answers[HALVES];  // the secret's, to the letters lane() and lane() + 32

  __device__ Pools(const Job& of, const Boards<Bits>& on, u32 secret_slot)
      : job(of), boards(on), slot(secret_slot), own_answers{} {
    table = reinterpret_cast<Pool<Bits>*>(warp_scratch(job));
    limit = boards.shared + (warp_number() + 1) * boards.room;
#pragma unroll 1
    for (int at = job.length; at--;)
      for (int half = 0; half < HALVES; half++)
        own_answers[half] += own_answers[half] + (secret()[at] == lane() + half * LANES);
    empty();
  }

  // Every lane calls this, each with a letter of its own.
  __device__ Bits answer_to(int letter) const {
    const Bits lower = from_lane(letter & 31, own_answers[0]);
    if (HALVES == 1) return lower;
    const Bits upper = from_lane(letter & 31, own_answers[HALVES - 1]);
    return letter < LANES ? lower : upper;
  }

  __device__ const u8* secret() const { return boards.secrets + u64(slot) * job.length; }

  // With the pool's weights laid end to end, the row of the word at an amount.
  __device__ u32 word_at(const Pool<Bits>& pool, Bits amount) const {
    if (!boards.weighted) return boards.rows[pool.first + u32(amount)];
    const int last = pool.first + pool.size - 1;
    int passed = pool.first - 1;  // a binary search, two steps at a time. No amount passes `last`
#pragma unroll 1
    for (int step = 1 << (highest_bit((pool.size - 1) | 1) | 1); step; step >>= 2) {
      const int far = min(passed + step, last);
      if (boards.running[far] <= amount) passed = far;
      const int near = min(passed + (step >> 1), last);
      if (boards.running[near] <= amount) passed = near;
    }
    return boards.rows[passed + 1];
  }

  __device__ Pool<Bits> shared_pool(Bits shown, u32 first, u32 size) const {
    return {shown, boards.weighted && size ? boards.running[first + size - 1] : size, first, size};
  }

  __device__ const Bits* secret_part(u32 p) const {
    return boards.secret_parts + (u64(slot) * boards.part_count + p) * 3;
  }

  __device__ Part<Bits> part(u32 p) const {
    const u32* shape = boards.parts + 4 * p;
    const Bits positions = Bits(low_bits(shape[1]) << shape[0]);
    return {positions, *secret_part(p), shape[0], shared_pool(0, shape[2], shape[3])};
  }

  __device__ void empty() {
    __syncwarp();  // no lane is still reading the table
    const u32 slots = job.length < 11 ? 1 << job.length : POOL_SLOTS;
    for (u32 i = lane(); i < slots; i += LANES) table[i].shown = 0;
    end = limit - boards.room;
    __syncwarp();  // the table is empty
  }

  // Give each lane that wants it the pool that its part now has, if there is room.
  __device__ void update(Game<Bits>& game, bool wanting, bool playing) {
    const Bits shown = game.shown & game.part.positions;
    // A listed secret stays in its pool, so a pool of that word alone cannot change.
    if (game.pool.size <= u32(boards.listed)) game.pool.shown = shown;
    bool missing = wanting && game.pool.shown != shown;
    if (missing) {
      const Pool<Bits> found = table[shown % POOL_SLOTS];
      if (found.shown == shown) game.pool = found, missing = false;
    }
    while (const u32 waiting = lanes_where(missing)) {
      const int leader = highest_bit(waiting);
      Pool<Bits> pool{from_lane(leader, game.pool.shown), 0, from_lane(leader, game.pool.first),
                      from_lane(leader, game.pool.size)};
      if (make(pool, from_lane(leader, shown), from_lane(leader, game.part_number()))) {
        if (missing && shown == pool.shown) game.pool = pool, missing = false;
      } else if (lanes_where(playing && !missing)) {
        return;
      } else {
        empty();
        game.pool = game.part.board;
      }
    }
  }

  // On the whole warp, turn a pool into that of more positions. False if there is no room.
  __device__ bool make(Pool<Bits>& pool, Bits shown, u32 p) {
    const u32 start = boards.parts[4 * p];
    do {
      const int letter = secret()[lowest_bit(shown & ~pool.shown)];
      const Bits answer = answer_to(letter) & shown;
      if (!pool.shown && !job.loose) {
        pool = of_class(answer, answer >> start, boards.first_classes + p * (job.alphabet + 1) + letter);
      } else {
        if (end + pool.size > limit) return false;
        const u32 size = mask(pool.first, pool.size, letter, answer >> start);
        pool = {pool.shown | answer, size, end, size};
      }
    } while (pool.shown != shown);
    if (pool.first == end) {
      if (boards.weighted) pool.weight = add_up(pool.size);
      end += pool.size;
    }
    if (lane() == 0) table[shown % POOL_SLOTS] = pool;
    __syncwarp();  // the pool is in the table
    return true;
  }

  // The class with this answer among some classes, or an empty pool.
  __device__ Pool<Bits> of_class(Bits shown, Bits answer, const u32* classes) const {
    for (u32 at = classes[0]; at < classes[1]; at += LANES) {
      const bool here = at + lane() < classes[1] && boards.class_answers[at + lane()] == answer;
      if (const u32 found = lanes_where(here)) {
        const u32* starts = boards.class_starts + at + highest_bit(found);
        return shared_pool(shown, starts[0], starts[1] - starts[0]);
      }
    }
    return {shown, 0, 0, 0};
  }

  // Copy the words that fit a hit to the free end of the scratch, where they may already be.
  __device__ u32 mask(u32 source, u32 size, int letter, Bits answer) const {
    const u32 column = letter * boards.words;  // 32-bit indices save a third of the loop
    const Bits compared = job.loose ? answer : ~Bits(0);
    u32 kept = end;
    const auto fitting = [&](u32 i, u32& row) {
      row = boards.rows[source + min(i, size - 1)];
      return ((boards.answers[column + row] & compared) == answer) & (i < size);
    };
    const auto keep = [&](bool stays, u32 row) {
      const u32 staying = lanes_where(stays);
      u32* place = boards.rows + (kept + __popc(staying & ((1u << lane()) - 1)));
      if (stays) *place = row;
      kept += __popc(staying);
    };
    u32 first = 0, row, other_row;
#pragma unroll 1
    for (; first + LANES < size; first += 2 * LANES) {  // two at a time, so that the loads overlap
      const bool stays = fitting(first + lane(), row);
      const bool other_stays = fitting(first + LANES + lane(), other_row);
      keep(stays, row), keep(other_stays, other_row);
    }
    if (first < size) {
      const bool stays = fitting(first + lane(), row);
      keep(stays, row);
    }
    __syncwarp();  // the words are copied
    return kept - end;
  }

  // The running weights of the words at the free end of the scratch. Returns their total.
  __device__ Bits add_up(u32 size) const {
    Bits total = 0;
#pragma unroll 1
    for (u32 i = lane(); i - lane() < size; i += LANES) {
      const Bits weight = i < size ? boards.weights[boards.rows[end + i]] : 0;
      const Bits upto = total + warp_sum_before(weight) + weight;
      if (i < size) boards.running[end + i] = upto;
      total = from_lane(LANES - 1, upto);
    }
    return total;
  }
};

// A Guesser has step(pools, game, ready), which every lane calls. It gives a letter or NO_LETTER,
// and may move the game on to another part. ANY_SECRET says if it plays phrases.
template <class Bits, class Guesser>
__device__ inline void play_from_pools(const Job& job, const Boards<Bits>& boards, Guesser guesser) {
  const Bits every_letter = Bits(low_bits(job.alphabet));
  for_each_item(job, [&](const Item& item) {
    Pools<Bits> pools(job, boards, item.slot);
    Bits blanks = 0, in_secret = 0;
    for (u32 p = 0; p < boards.part_count; p++)
      blanks |= pools.part(p).positions, in_secret |= pools.part(p).letters;

    int number = lane(), dealt = LANES;
    Game<Bits> game{item.game_key(number), 0, 0, 0, pools.part(0), {}};
    game.pool = game.part.board;
    while (dealt - LANES < item.games) {  // for each game that ends, one is dealt
      const bool playing = number < item.games;
      const int letter = guesser.step(pools, game, playing && game.has_its_pool());
      const Bits answer = pools.answer_to(letter);
      if (letter != NO_LETTER) {
        game.guessed |= Bits(1) << letter, game.shown |= answer;
        if (Guesser::ANY_SECRET && game.part_number())
          game.part = pools.part(0), game.pool = game.part.board;
        game.try_number = (game.try_number | 0xffffff) + 1;
      }
      // A foreign letter stays blank until the alphabet is used up.
      bool over = game.shown == blanks || (Guesser::ANY_SECRET && game.guessed == every_letter);
      pools.update(game, playing && !over, playing);
      if (!Guesser::ANY_SECRET) over |= game.pool.size == 1;  // no guess can miss from here on
      const u32 ending = lanes_where(playing && over);
      dealt += __popc(ending);
      if (playing && over) {  // games differ in length, so a lane takes whichever is next
        atomicAdd(&item.tally[bit_count(game.guessed & ~in_secret)], 1u);
        number = dealt - __popc(ending >> lane());
        if (number < item.games) game = {item.game_key(number), 0, 0, 0, game.part, game.part.board};
      }
    }
  });
}
