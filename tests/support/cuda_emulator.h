// Just enough of CUDA to run this project's kernels, unchanged, on one CPU thread. Tests only.
//
// Each CUDA thread is a coroutine that runs until it reaches a warp collective. Blocks run one
// after another. Lanes are as far out of step as the collectives allow, and run in an order that is
// shuffled after each one, so a missing __syncwarp gives a wrong answer.
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <numeric>
#include <random>
#include <tuple>
#include <utility>

#define __global__
#define __device__
#define __shared__ static
#define __launch_bounds__(...)
#define UNCHECKED __attribute__((noinline, no_sanitize("address", "undefined")))

#ifndef MOST_ROUNDS  // of collectives in one block
#define MOST_ROUNDS 20000000
#endif

using std::min;

static struct { unsigned x; } threadIdx, blockIdx, blockDim, gridDim;

namespace emulator {

enum Fault { NONE, WRONG_ARGUMENTS, PARTIAL_MASK, DIVERGENT_COLLECTIVE, ENDLESS };

struct Thread {
  void* resume_at[5];
  bool finished;
  int waiting_at_line;
  long long offered;   // what it brought to the collective
  long long received;  // what it brought to the last one that completed
};

constexpr int MAX_THREADS = 256, STACK_BYTES = 64 << 10;
static Thread threads[MAX_THREADS];
static void* scheduler[5];
static std::function<void()> kernel_call;
static Fault fault;

// These builtins switch stacks without the system call that swapcontext makes.
UNCHECKED static void jump(void** to) { __builtin_longjmp(to, 1); }
UNCHECKED static void transfer(void** from, void** to) {
  if (!__builtin_setjmp(from)) jump(to);
}

static void thread_main() {
  kernel_call();
  threads[threadIdx.x].finished = true;
  transfer(threads[threadIdx.x].resume_at, scheduler);
}

UNCHECKED static void start_thread(char* stack) {
  static ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = stack;
  context.uc_stack.ss_size = STACK_BYTES;
  makecontext(&context, thread_main, 0);
  if (!__builtin_setjmp(scheduler)) setcontext(&context);
}

// Wait for the rest of the warp. Returns its lane 0, from which every lane's value can be read.
static const Thread* meet(unsigned mask, long long value, int line) {
  if (mask != 0xffffffffu) fault = PARTIAL_MASK;
  Thread& self = threads[threadIdx.x];
  self.offered = value;
  self.waiting_at_line = line;
  transfer(self.resume_at, scheduler);
  return &threads[threadIdx.x / 32 * 32];
}

// Complete the collective that a warp waits at. Returns false once the warp has finished.
static bool release(Thread* warp) {
  for (Thread* lane = warp; lane < warp + 32; lane++) {
    if (lane->finished != warp->finished || lane->waiting_at_line != warp->waiting_at_line)
      fault = DIVERGENT_COLLECTIVE;
    lane->received = lane->offered;
  }
  return !warp->finished;
}

// The next of some seeded orders of a warp's lanes.
static const std::array<int, 32>& lane_order() {
  static std::minstd_rand chance;
  static const auto orders = [] {
    std::array<std::array<int, 32>, 256> made;
    for (auto& order : made) {
      std::iota(order.begin(), order.end(), 0);
      std::shuffle(order.begin(), order.end(), chance);
    }
    return made;
  }();
  return orders[chance() % orders.size()];
}

static void run_block(int size) {
  static char stacks[MAX_THREADS][STACK_BYTES];
  for (threadIdx.x = 0; threadIdx.x < unsigned(size); threadIdx.x++) {
    threads[threadIdx.x] = {};
    start_thread(stacks[threadIdx.x]);
  }
  long long rounds = 0;
  for (bool busy = true; busy;) {
    busy = false;
    if (++rounds > MOST_ROUNDS) fault = ENDLESS;
    for (int first = 0; first < size; first += 32) {
      if (!release(&threads[first]) || fault) continue;
      busy = true;
      for (int lane : lane_order()) {
        threadIdx.x = first + lane;
        transfer(scheduler, threads[threadIdx.x].resume_at);
      }
    }
  }
}

template <class... Parameters, size_t... I>
static bool set_arguments(void (*kernel)(Parameters...), void** values, const int* sizes, int count,
                 std::index_sequence<I...>) {
  if (count != sizeof...(I) || ((sizes[I] != sizeof(Parameters)) || ...)) return false;
  std::tuple<Parameters...> arguments;
  (std::memcpy(&std::get<I>(arguments), values[I], sizeof(Parameters)), ...);
  kernel_call = [=] { std::apply(kernel, arguments); };
  return true;
}

template <class... Parameters>
static int launch(void (*kernel)(Parameters...), int blocks, int size, void** values,
                  const int* sizes, int count) {
  gridDim.x = blocks, blockDim.x = size;
  fault = NONE;
  if (blocks < 1 || size % 32 || size > MAX_THREADS ||
      !set_arguments(kernel, values, sizes, count, std::index_sequence_for<Parameters...>()))
    return WRONG_ARGUMENTS;
  for (blockIdx.x = 0; blockIdx.x < unsigned(blocks) && !fault; blockIdx.x++)
    run_block(size);
  return fault;
}

static unsigned ballot(const Thread* warp) {
  unsigned votes = 0;
  for (int lane = 0; lane < 32; lane++) votes |= unsigned(warp[lane].received) << lane;
  return votes;
}

template <class Combine>
static unsigned reduce(const Thread* warp, Combine combine) {
  unsigned total = 0;
  for (int lane = 0; lane < 32; lane++) total = combine(total, unsigned(warp[lane].received));
  return total;
}

static int earlier_lane(int step) {
  const int lane = threadIdx.x % 32;
  return lane >= step ? lane - step : lane;
}

}  // namespace emulator

#define EMULATE(kernel)                                                                       \
  extern "C" int launch_##kernel(int blocks, int size, void** values, int* sizes, int count) { \
    return emulator::launch(kernel, blocks, size, values, sizes, count);                      \
  }

#define MEET(mask, value) emulator::meet(mask, value, __LINE__)
#define SHUFFLE(mask, value, lane) decltype(+(value))(MEET(mask, value)[lane].received)
#define __syncwarp() void(MEET(0xffffffffu, 0))
#define __shfl_sync(mask, value, lane) SHUFFLE(mask, value, lane)
#define __shfl_xor_sync(mask, value, step) SHUFFLE(mask, value, (threadIdx.x % 32) ^ (step))
#define __shfl_up_sync(mask, value, step) SHUFFLE(mask, value, emulator::earlier_lane(step))
#define __ballot_sync(mask, vote) emulator::ballot(MEET(mask, bool(vote)))
#define REDUCE(mask, value, how) emulator::reduce(MEET(mask, value), how)
#define __reduce_add_sync(mask, value) REDUCE(mask, value, std::plus<unsigned>())
#define __reduce_or_sync(mask, value) REDUCE(mask, value, std::bit_or<unsigned>())
#define __reduce_max_sync(mask, value) \
  REDUCE(mask, value, [](unsigned a, unsigned b) { return std::max(a, b); })

#define __builtin_assume(condition) ((condition) ? void() : __builtin_trap())
#define __ldg(address) (*(address))

inline unsigned __umulhi(unsigned a, unsigned b) { return 1ull * a * b >> 32; }
inline int __clz(int bits) { return bits ? __builtin_clz(bits) : 32; }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __popcll(unsigned long long bits) { return __builtin_popcountll(bits); }
inline int __clzll(long long bits) { return bits ? __builtin_clzll(bits) : 64; }
inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }

template <class T>
T atomicAdd(T* address, T value) {
  return std::exchange(*address, *address + value);
}

template <class T>
T atomicOr(T* address, T value) {
  return std::exchange(*address, *address | value);
}

template <class T>
T atomicMax(T* address, T value) {
  return std::exchange(*address, std::max(*address, value));
}
