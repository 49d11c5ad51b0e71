// Reading and writing pixels. `Area` is what `NativeMachine.shade` passes.
typedef struct { double perColumn, perRow, origin; } Axis;
typedef struct { short *first; long planeStride, rowStride; } Rows;
typedef struct { Axis x, y; long left, top, width, height; Rows source, target; } Area;

// Spare lanes repeat the last pixel, so they cannot run out of fuel unless that does.
INLINE F position(Axis axis, long column, long row, int count) {
  D columns = CONVERT(MIN(RAMP, (I)(count - 1)), D) + (column + 0.5);
  return CONVERT(axis.perColumn * columns + (axis.perRow * (row + 0.5) + axis.origin), F);
}

OUTLINE Words loadSome(const short *words, int count) {
  Words all;
  for (int n = 0; n < 16; n++) all[n] = words[MIN(n, count - 1)];
  return all;
}

INLINE F loadColor(const short *words, int count) {
  return CONVERT(CONVERT(RARELY(count < 16) ? loadSome(words, count) : AT(Words, words), I), F) * 0x1p-14f;
}

OUTLINE void storeSome(short *words, long planeStride, int count, Words r, Words g, Words b, Words a) {
  Words planes[4] = {r, g, b, a};
  for (int plane = 0; plane < 4; plane++)
    for (int n = 0; n < count; n++) words[plane * planeStride + n] = planes[plane][n];
}

INLINE Words narrowed(F value) {
#ifdef __AVX2__
  // NaN and whatever is negative convert to negative numbers, which packing turns into 0.
  I whole = rounded(MIN((F)1.f, value) * 16384.f);
  I8 packed = (I8)__builtin_ia32_packusdw256(LOW(whole), HIGH(whole));
  return (Words)SHUFFLE(packed, packed, 0, 1, 4, 5, 2, 3, 6, 7);
#else
  return CONVERT(rounded(CLAMP(F, value, 0.f, 1.f) * 16384.f), Words);
#endif
}

INLINE void storeColor(short *words, long planeStride, int count, F red, F green, F blue, F alpha) {
  Words r = narrowed(red), g = narrowed(green), b = narrowed(blue), a = narrowed(alpha);
  if (RARELY(count < 16)) return storeSome(words, planeStride, count, r, g, b, a);
  AT(Words, words) = r, AT(Words, words + planeStride) = g;
  AT(Words, words + 2 * planeStride) = b, AT(Words, words + 3 * planeStride) = a;
}

