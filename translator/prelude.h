// What translated kernels are written in: Python's operators, for 64-bit integers.
//
// Four faults depend on values, and so cannot be refused when a kernel is translated: a result that
// needs more than 64 bits, an index outside its array, a shift by a negative count, and a division
// by zero. With CHECKED defined, each of them stops the module. The tests run the kernels in such a
// build. Each is tested for before C meets it, since a compiler may assume that it never happens.

#include <stdint.h>

typedef int64_t I;

#define INLINE static inline __attribute__((always_inline))

#ifdef CHECKED
#define REQUIRE(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define REQUIRE(condition) ((void)(condition))
#endif

// No kernel writes a setting. Its own type tells the compiler that no store can change one.
typedef struct { I value; } Setting;
#define SETTING(address) (((const Setting *)(address))->value)

#define ELEMENT(type, address, index) (((type *)(uintptr_t)(address))[(intptr_t)(index)].value)
#define STORE(element, number) \
  ({ I stored = (number); REQUIRE(stored == (__typeof__(element))stored); (element) = stored; })

INLINE I checked_index(I index, I length) {
  REQUIRE(0 <= index && index < length);
  return index;
}

#ifdef CHECKED
INLINE I add(I a, I b) { REQUIRE(!__builtin_add_overflow(a, b, &a)); return a; }
INLINE I subtract(I a, I b) { REQUIRE(!__builtin_sub_overflow(a, b, &a)); return a; }
// The compiler's own check of a product needs a library, which the module does not have.
static I multiply(I a, I b) {
  volatile I product = a * b;
  REQUIRE(a == -1 ? b != INT64_MIN : a == 0 || product / a == b);
  return product;
}
#else
INLINE I add(I a, I b) { return a + b; }
INLINE I subtract(I a, I b) { return a - b; }
INLINE I multiply(I a, I b) { return a * b; }
#endif

// A product may overflow if a mask then keeps only its low bits, which are the same as Python's.
INLINE I masked_product(I a, I b, I mask) { return (mask < 0 ? multiply(a, b) : a * b) & mask; }

// Python rounds a quotient down, where C rounds it towards zero. C also has no result for the
// lowest number divided by -1, not even a remainder.
INLINE I floor_divide(I a, I b) {
  REQUIRE(b != 0);
  return b == -1 ? subtract(0, a) : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

INLINE I modulo(I a, I b) {
  REQUIRE(b != 0);
  return b == -1 ? 0 : a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}

// WebAssembly takes a count modulo 64, where Python shifts every bit out.
INLINE I shift_right(I a, I count) {
  REQUIRE(count >= 0);
  return a >> ((uint64_t)count < 63 ? count : 63);
}

// With a count of 64 or more, only 0 does not overflow, and it is 0 under any count.
INLINE I shift_left(I a, I count) {
  I shifted = (I)((uint64_t)a << (count & 63));
  REQUIRE(count >= 0 && (a == 0 || (count < 64 && shifted >> count == a)));
  return shifted;
}

INLINE I min(I a, I b) { return a < b ? a : b; }
INLINE I max(I a, I b) { return a > b ? a : b; }

// Python counts the bits of a number's magnitude.
INLINE I bit_count(I a) { return __builtin_popcountll(a < 0 ? -a : a); }
INLINE I bit_length(I a) { return a ? 64 - __builtin_clzll(a < 0 ? -a : a) : 0; }
