// The twins of `LayerReader`, `ImageReader` and `Taps`. `Picture` is what `pictureWords` gives.
enum { POINTS, NORMALIZED, PIXELS };
enum { CLAMP_TO_ZERO, CLAMP_TO_EDGE, REPEAT, MIRRORED_REPEAT };
typedef struct __attribute__((packed, aligned(4))) {
  const char *pixels;
  int size[2], planeBytes, rowStride, corner[2];
  float extent[2], margin[2], toColumn[3], toRow[3];
} Picture;
typedef struct { F channel[4]; } Color;
typedef struct { I first, firstShare, secondShare; } Taps;
typedef struct { I upper, lower; } Weights;
#define FOR_CHANNELS _Pragma("unroll") for (int c = 0; c < 4; c++)

INLINE Taps tapsWithin(F place, int start, int isLinear) {
  F whole = FLOOR(isLinear ? place : place + 0.5f);
  I share = isLinear ? rounded((place - whole) * 16384.f) : (I)0;
  return (Taps){rounded(whole) - start, 16384 - share, share};
}

INLINE Taps taps(F place, int start, int count, int isLinear, int dropsOutside) {
  Taps t = tapsWithin(CLAMP(F, place, (float)start - 1, (float)start + (float)count), start, isLinear);
  if (dropsOutside) t.firstShare &= (t.first > -1) & (t.first < count), t.secondShare &= t.first < count - 1;
  return t;
}

INLINE I scaled(I pair, I share) {
#ifdef __AVX2__
  I negated = -2 * share & 0xFFFF;
  I product = BY_HALVES(Words, __builtin_ia32_pmulhrsw256, pair, (negated | negated << 16));
  typedef short Halves VECTOR(32);
  return (I)-(Halves)product;
#else
  return -(0x4000 - 2 * share * (pair & 0xFFFF) >> 15) | -(0x4000 - 2 * share * (pair >> 16) >> 15) << 16;
#endif
}

INLINE Weights weights(Taps columns, Taps rows) {
  I pair = columns.firstShare | columns.secondShare << 16, lower = scaled(pair, rows.secondShare);
  return (Weights){scaled(pair, rows.firstShare + rows.secondShare) - lower, lower};
}

INLINE F fold(F unit, int address) {
  if (address == REPEAT) return unit - FLOOR(unit);
  if (address != MIRRORED_REPEAT) return unit;
  F centred = unit - 2.f * FLOOR(unit * 0.5f + 0.5f);
  return MAX(centred, -centred);
}

INLINE F confine(const Picture *p, int axis, F coordinate, int address) {
  if (address == CLAMP_TO_ZERO) return coordinate;
  float extent = p->extent[axis], margin = p->margin[axis];
  if (address >= REPEAT) coordinate = fold(coordinate / extent, address) * extent;
  return CLAMP(F, coordinate, margin, extent - margin);
}

OUTLINE void readAnywhere(const Picture *p, F x, F y, int isLinear, I *sums) {
  int width = p->size[0], height = p->size[1];
  Taps columns = taps(x, p->corner[0], width, isLinear, 1), rows = taps(y, p->corner[1], height, isLinear, 1);
  // Pixels are read in pairs, so left of the first column the pair starts one further right.
  I isLeft = columns.first < 0;
  columns.firstShare |= columns.secondShare & isLeft, columns.secondShare &= ~isLeft;
  Weights w = weights(columns, rows);
  if (!p->pixels || !any((w.upper | w.lower) != 0)) { FOR_CHANNELS sums[c] = 0; return; }
  I left = CLAMP(I, columns.first, 0, width - 1);
  I upper = CLAMP(I, rows.first, 0, height - 1) * p->rowStride + left;
  I lower = CLAMP(I, rows.first + 1, 0, height - 1) * p->rowStride + left;
  for (long c = 0; c < 4; c++) {
    const char *plane = p->pixels + c * p->planeBytes;
    sums[c] = pairProducts(gather(plane, upper, 2), w.upper) + pairProducts(gather(plane, lower, 2), w.lower);
  }
}

#ifdef __AVX2__
#define FOUR(n) n, n, n, n
#define OF_QUADS(a, n) SHUFFLE(a, a, FOUR(n), FOUR(4 + n), FOUR(8 + n), FOUR(12 + n))
INLINE I8 twoWindows(const char *row, long a, long b) {
  return SHUFFLE(AT(I4, row + a), AT(I4, row + b), 0, 1, 2, 3, 4, 5, 6, 7);
}

// Under a gentle warp, four neighbouring lanes read within 8 x 3 pixels. A load and a shuffle replace a gather.
INLINE int readWindows(const Picture *p, F x, F y, int isLinear, I *sums) {
  Taps columns = tapsWithin(x, p->corner[0], isLinear), rows = tapsWithin(y, p->corner[1], isLinear);
  I left = MIN(OF_QUADS(columns.first, 0), OF_QUADS(columns.first, 3));
  I top = MIN(OF_QUADS(rows.first, 0), OF_QUADS(rows.first, 3));
  I across = columns.first - left, down = rows.first - top;
  I outside = left | top | p->size[0] - 2 - columns.first | p->size[1] - 3 - top;
  if (RARELY(any(outside | across | 6 - across | down | 1 - down))) return 0;
  I pair = columns.firstShare | columns.secondShare << 16, lower = scaled(pair, rows.secondShare);
  Weights w = {pair - lower, lower};
  I order = across * 0x02020202 + 0x03020100, isLow = -down, starts = top * p->rowStride + left;
  long a = 2L * starts[0], b = 2L * starts[4], c2 = 2L * starts[8], d2 = 2L * starts[12], step = 2L * p->rowStride;
  #define ADD_ROW(n, weight) FOR_CHANNELS { \
    const char *row = p->pixels + n * step + c * (long)p->planeBytes; \
    I windows = JOIN(twoWindows(row, a, b), twoWindows(row, c2, d2)); \
    sums[c] += pairProducts(BY_HALVES(Bytes, __builtin_ia32_pshufb256, windows, order), weight); \
  }
  FOR_CHANNELS sums[c] = 0, __builtin_prefetch(p->pixels + 3 * step + c * (long)p->planeBytes + a);
  if (any(isLow)) {
    ADD_ROW(2, w.lower & isLow)
    w = (Weights){w.upper & ~isLow, isLow ? w.upper : w.lower};
  }
  ADD_ROW(0, w.upper)
  ADD_ROW(1, w.lower)
  return 1;
}
#else
#define readWindows(...) 0
#endif

INLINE Color readLayer(const Picture *p, F x, F y, int coordinates, int address, int isLinear) {
  x = confine(p, 0, x, address), y = confine(p, 1, y, address);
  F column = x * p->toColumn[0] + y * p->toColumn[1] + p->toColumn[2];
  F row = x * p->toRow[0] + y * p->toRow[1] + p->toRow[2];
  I sums[4];
  if (!readWindows(p, column, row, isLinear, sums)) {
    // Only this copy has to live in memory.
    I found[4];
    readAnywhere(p, column, row, isLinear, found);
    FOR_CHANNELS sums[c] = found[c];
  }
  Color color;
  FOR_CHANNELS color.channel[c] = CONVERT(sums[c], F) * 0x1p-28f;
  return color;
}

INLINE Taps imageTaps(F place, int count, int coordinates, int address, int isLinear, I *first, I *second) {
  if (coordinates == NORMALIZED) place = fold(place, address) * (float)count;
  else if (address >= REPEAT) place = fold(place / (float)count, address) * (float)count;
  Taps t = taps(place - 0.5f, 0, count, isLinear, address == CLAMP_TO_ZERO);
  I a = t.first, b = a + 1;
  if (address == REPEAT) a += (a < 0) & count, b &= b < count;
  *first = CLAMP(I, a, 0, count - 1), *second = CLAMP(I, b, 0, count - 1);
  return t;
}

INLINE Color readImage(const Picture *p, F x, F y, int coordinates, int address, int isLinear) {
  Color color = {};
  if (!p->pixels) return color;
  I left, right, top, bottom;
  Taps columns = imageTaps(x, p->size[0], coordinates, address, isLinear, &left, &right);
  Weights w = weights(columns, imageTaps(y, p->size[1], coordinates, address, isLinear, &top, &bottom));
  top *= p->size[0], bottom *= p->size[0];
  I corners[4] = {top + left, top + right, bottom + left, bottom + right};
  for (int n = 0; n < 4; n++) corners[n] = gather(p->pixels, corners[n], 4);
  #define PAIR(n) (corners[n] >> 8 * c & 255 | (corners[n + 1] >> 8 * c & 255) << 16)
  FOR_CHANNELS color.channel[c] =
    CONVERT(pairProducts(PAIR(0), w.upper) + pairProducts(PAIR(2), w.lower), F) / (255.f * 16384);
  return color;
}

