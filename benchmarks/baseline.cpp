// The yardstick of the benchmark scripts: hangman on one thread, one game at a time.
//
//   baseline sample LIST shuffled|random|proportional full GAMES
//
// It plays GAMES games against every a-z word of LIST, and prints a tab-separated line for each:
// the word, its mean mistakes, their standard deviation, and its loss rates at 6, 8 and 13 lives.
// The seconds spent after reading the list go to standard error.
//
// It is meant to be a fair opponent, so candidates are bitsets and are counted by popcount. Games
// share only the list's opening counts and, for one secret, which words fit each answer.

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

namespace {

constexpr int LETTERS = 26;
constexpr int BLOCK = 64;  // words in one integer of a bitset

using Bitset = std::vector<uint64_t>;
using PerLetter = std::array<uint64_t, 32>;  // padded, so that loops over it fill whole vectors
using Histogram = std::array<long, LETTERS>;  // games, by mistakes

enum class Strategy { shuffled, random, proportional };

// SplitMix64.
class Dice {
 public:
  uint64_t roll() { return scramble(state_ += STEP); }
  uint64_t below(uint64_t bound) { return (roll() >> 32) * bound >> 32; }

  // A letter's place in the shuffled alphabet that one roll stands for.
  static uint64_t rank(uint64_t shuffle, int letter) { return scramble(shuffle + STEP * letter); }

 private:
  static uint64_t scramble(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  static constexpr uint64_t STEP = 0x9E3779B97F4A7C15;
  uint64_t state_ = 0;
};

// The words of one length.
struct Board {
  size_t length, blocks;
  Bitset everyone;
  std::vector<PerLetter> holding;  // [block][letter]: the words that hold the letter
  std::vector<Bitset> placed;      // [letter * length + position]: those that hold it there
  PerLetter opening_counts{};

  explicit Board(const std::vector<std::string>& words)
      : length(words[0].size()),
        blocks((words.size() + BLOCK - 1) / BLOCK),
        everyone(blocks),
        holding(blocks),
        placed(LETTERS * length, Bitset(blocks)) {
    for (size_t row = 0; row < words.size(); row++) {
      const size_t block = row / BLOCK;
      const uint64_t bit = uint64_t{1} << row % BLOCK;
      everyone[block] |= bit;
      for (size_t position = 0; position < length; position++) {
        const int letter = words[row][position] - 'a';
        opening_counts[letter] += !(holding[block][letter] & bit);
        holding[block][letter] |= bit;
        placed[letter * length + position][block] |= bit;
      }
    }
  }
};

// Answers guesses for one secret.
class Setter {
 public:
  Setter(const Board& board, const std::string& secret) : board_(board), secret_(secret) {
    for (char c : secret) held_ |= 1u << (c - 'a');
  }

  bool holds(int letter) const { return held_ >> letter & 1; }

  // The words that have this letter exactly where the secret has it.
  const Bitset& fitting(int letter) {
    Bitset& words = fitting_[letter];
    if (!words.empty()) return words;
    words = board_.everyone;
    const size_t blocks = words.size();
    for (size_t position = 0; position < board_.length; position++) {
      const Bitset& there = board_.placed[letter * board_.length + position];
      const uint64_t flip = secret_[position] - 'a' == letter ? 0 : ~uint64_t{0};
      for (size_t block = 0; block < blocks; block++) words[block] &= there[block] ^ flip;
    }
    return words;
  }

 private:
  const Board& board_;
  const std::string& secret_;
  uint32_t held_ = 0;
  std::array<Bitset, LETTERS> fitting_;  // each is worked out when it is first needed
};

// The words that the secret may still be. Blocks that run empty are dropped.
class Candidates {
 public:
  explicit Candidates(const Board& board)
      : board_(board), blocks_(board.blocks), bits_(board.blocks) {}

  void start() {
    std::iota(blocks_.begin(), blocks_.end(), 0);
    bits_ = board_.everyone;
    used_ = board_.blocks;
  }

  void keep(const Bitset& fitting) {
    size_t kept = 0;
    for (size_t i = 0, used = used_; i < used; i++) {
      const uint32_t block = blocks_[i];
      const uint64_t bits = bits_[i] & fitting[block];
      blocks_[kept] = block;
      bits_[kept] = bits;
      kept += bits != 0;
    }
    used_ = kept;
  }

  bool only_one() const { return used_ == 1 && __builtin_popcountll(bits_[0]) == 1; }

  PerLetter count_letters() const {
    PerLetter counts{};
    for (size_t i = 0; i < used_; i++) {
      const uint64_t bits = bits_[i];
      const PerLetter& holding = board_.holding[blocks_[i]];
      for (size_t letter = 0; letter < counts.size(); letter++)
        counts[letter] += __builtin_popcountll(bits & holding[letter]);
    }
    return counts;
  }

 private:
  const Board& board_;
  std::vector<uint32_t> blocks_;
  Bitset bits_;
  size_t used_ = 0;
};

int draw_in_proportion(const PerLetter& counts, Dice& dice) {
  uint64_t amount = dice.below(std::accumulate(counts.begin(), counts.end(), uint64_t{0}));
  int letter = 0;
  while (amount >= counts[letter]) amount -= counts[letter++];
  return letter;
}

// The letter in most candidates. Of several, the one that ranks highest in the shuffle.
int most_frequent(const PerLetter& counts, uint64_t shuffle) {
  uint64_t most = 0;
  for (uint64_t count : counts) most = std::max(most, count);
  uint32_t tied = 0;
  for (int letter = 0; letter < LETTERS; letter++) tied |= uint32_t{counts[letter] == most} << letter;
  int best = __builtin_ctz(tied);
  while (tied &= tied - 1) {
    const int rival = __builtin_ctz(tied);
    if (Dice::rank(shuffle, rival) > Dice::rank(shuffle, best)) best = rival;
  }
  return best;
}

// Returns the mistakes. With one candidate left, no more are made.
int play(const Board& board, Setter& setter, Candidates& candidates, Strategy strategy, Dice& dice) {
  const uint64_t shuffle = dice.roll();
  uint32_t guessed = 0;
  int mistakes = 0;
  for (candidates.start(); !candidates.only_one();) {
    PerLetter counts = guessed ? candidates.count_letters() : board.opening_counts;
    for (size_t letter = 0; letter < counts.size(); letter++)
      counts[letter] = uint64_t{guessed} >> letter & 1 ? 0 : counts[letter];
    const int letter =
        strategy == Strategy::proportional
            ? draw_in_proportion(counts, dice)
            : most_frequent(counts, strategy == Strategy::shuffled ? shuffle : dice.roll());
    guessed |= 1u << letter;
    mistakes += !setter.holds(letter);
    candidates.keep(setter.fitting(letter));
  }
  return mistakes;
}

void report(const std::string& word, const Histogram& histogram, double games) {
  double mean = 0, variance = 0;
  for (int n = 0; n < LETTERS; n++) mean += n * histogram[n] / games;
  for (int n = 0; n < LETTERS; n++) variance += (n - mean) * (n - mean) * histogram[n] / games;
  const auto lost = [&](int lives) {
    return std::accumulate(histogram.begin() + lives, histogram.end(), 0L) / games;
  };
  std::printf("%s\t%.6f\t%.6f\t%.6f\t%.6f\t%.6f\n", word.c_str(), mean, std::sqrt(variance), lost(6),
              lost(8), lost(13));
}

std::map<size_t, std::vector<std::string>> read_by_length(const std::string& path) {
  std::set<std::string> distinct;
  std::ifstream file(path);
  for (std::string word; file >> word;)
    if (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == word.npos) distinct.insert(word);
  std::map<size_t, std::vector<std::string>> by_length;
  for (const std::string& word : distinct) by_length[word.size()].push_back(word);
  return by_length;
}

[[noreturn]] void fail(const std::string& message) {
  std::fprintf(stderr, "%s\n", message.c_str());
  std::exit(2);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, Strategy> strategies = {{"shuffled", Strategy::shuffled},
                                                      {"random", Strategy::random},
                                                      {"proportional", Strategy::proportional}};
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const long games = arguments.size() == 5 ? std::atol(arguments[4].c_str()) : 0;
  if (games < 1 || arguments[0] != "sample" || !strategies.count(arguments[2]) ||
      arguments[3] != "full")
    fail("Usage: baseline sample LIST shuffled|random|proportional full GAMES");
  const Strategy strategy = strategies.at(arguments[2]);
  const auto by_length = read_by_length(arguments[1]);
  if (by_length.empty()) fail("No a-z word could be read from " + arguments[1]);

  const auto started = std::chrono::steady_clock::now();
  Dice dice;
  long played = 0;
  for (const auto& [length, words] : by_length) {
    const Board board(words);
    Candidates candidates(board);
    for (const std::string& secret : words) {
      Setter setter(board, secret);
      Histogram histogram{};
      for (long game = 0; game < games; game++)
        histogram[play(board, setter, candidates, strategy, dice)]++;
      report(secret, histogram, games);
      played += games;
    }
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
  std::fprintf(stderr, "%ld games in %.6f s\n", played, taken.count());
}
