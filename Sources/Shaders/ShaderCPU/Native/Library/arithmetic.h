// The IR's operations. `F`, `I`, `U` and `D` have sixteen lanes: one register with AVX-512, and with AVX2 two that hide
// each other's latency. `f`, `i`, `u` and `d` have one lane and the same rules, so comparisons set all bits or none in both.
#define VECTOR(n) __attribute__((ext_vector_type(n)))
#define INLINE static inline __attribute__((always_inline))
#define OUTLINE static __attribute__((noinline))
#define CONVERT __builtin_convertvector
#define SHUFFLE __builtin_shufflevector
#define RARELY(condition) __builtin_expect(condition, 0)
typedef float F VECTOR(16), f VECTOR(1), F8 VECTOR(8);
typedef int I VECTOR(16), i VECTOR(1), I8 VECTOR(8), I4 VECTOR(4);
typedef unsigned U VECTOR(16), u VECTOR(1);
typedef double D VECTOR(16), d VECTOR(1);
typedef short Words VECTOR(16);
typedef char Bytes VECTOR(32);
#define AT(type, address) (((struct __attribute__((packed)) { type value; } *)(address))->value)
#define RAMP ((I){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
#define LOW(a) SHUFFLE(a, a, 0, 1, 2, 3, 4, 5, 6, 7)
#define HIGH(a) SHUFFLE(a, a, 8, 9, 10, 11, 12, 13, 14, 15)
#define JOIN(a, b) SHUFFLE(a, b, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define BY_HALVES(Half, call, a, b) \
  (I)JOIN((I8)call((Half)LOW(a), (Half)LOW(b)), (I8)call((Half)HIGH(a), (Half)HIGH(b)))
#define EACH(type, value) ({ type all; for (int n = 0; n < sizeof all / 4; n++) all[n] = value; all; })
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define FLOOR __builtin_elementwise_floor
#if __has_builtin(__builtin_elementwise_sqrt)
#define SQRT(F, a) __builtin_elementwise_sqrt(a)
#else
#define SQRT(F, a) EACH(F, __builtin_sqrtf((a)[n]))
#endif

// NaN gives `low`.
#define CLAMP(type, a, low, high) ({ type raised = MAX(a, (type)(low)); MIN(raised, (type)(high)); })
#define TO_INT(F, I, a) (CONVERT(CLAMP(F, a, -0x1p31f, 0x1.fffffep30f), I) & (a == a) | (a >= 0x1p31f) & 127)
#define TO_UNSIGNED(F, I, U, a) ((I)CONVERT(CLAMP(F, a, 0.f, 0x1.fffffep31f), U) | (a >= 0x1p32f))
// Doubles hold every quotient closely enough to truncate it. A constant divisor is better left to the compiler.
#define BY_DOUBLES(T, D, a, b) CONVERT(CONVERT(a, D) / CONVERT(b, D), T)
#define BY_CONSTANT(T, D, a, b) (a / b)
#define SIGNED_QUOTIENT(I, D, by, a, b) \
  ({ I safe = (b == 0) | (b == -1) ? (I)1 : b; b == -1 ? -a : by(I, D, a, safe); })
#define UNSIGNED_QUOTIENT(I, U, D, by, a, b) ({ U safe = (U)(b == 0 ? (I)1 : b); (I)by(U, D, (U)a, safe); })

#ifdef __AVX2__
// Whether any lane's top bit is set.
INLINE int any(I a) { return __builtin_ia32_movmskps256((F8)(LOW(a) | HIGH(a))) != 0; }
INLINE I rounded(F a) {
  return JOIN((I8)__builtin_ia32_cvtps2dq256(LOW(a)), (I8)__builtin_ia32_cvtps2dq256(HIGH(a)));
}
INLINE I pairProducts(I a, I b) { return BY_HALVES(Words, __builtin_ia32_pmaddwd256, a, b); }
#else
INLINE int any(I a) { return __builtin_reduce_or(a) < 0; }
INLINE I rounded(F a) { return CONVERT(__builtin_elementwise_roundeven(a), I); }
INLINE I pairProducts(I a, I b) { return (a << 16 >> 16) * (b << 16 >> 16) + (a >> 16) * (b >> 16); }
#endif

INLINE I gather(const char *table, I offsets, long scale) {
  #define LANE(n) AT(int, table + (unsigned)offsets[n] * scale)
  #define QUAD(n) LANE(n), LANE(n + 1), LANE(n + 2), LANE(n + 3)
  return (I){QUAD(0), QUAD(4), QUAD(8), QUAD(12)};
}

OUTLINE I lookUp(const int *table, int count, I index) {
  index = CLAMP(I, index, 0, count - 1);
  return any(index != index[0]) ? gather((const char *)table, index, 4) : (I)table[index[0]];
}

OUTLINE I loadElement(const I *array, int count, I index) {
  index = CLAMP(I, index, 0, count - 1);
  return any(index != index[0]) ? gather((const char *)array, index * 16 + RAMP, 4) : array[index[0]];
}

OUTLINE void storeElement(I *array, int count, I index, I value, I mask) {
  index = CLAMP(I, index, 0, count - 1);
  for (int n = 0; n < 16; n++) if (mask[n]) ((int *)(array + index[n]))[n] = value[n];
}

