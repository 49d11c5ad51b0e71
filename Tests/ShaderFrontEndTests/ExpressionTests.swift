import Testing

struct ExpressionTests {
  static let samples: [Sample] = [
    Sample("precedence", [13, 16, 1, 7], "return float4(x + y * 2, 1 << 2 + 2, x < y == 1, 1 | 2 ^ 4 & 7);"),
    Sample("whole division", [0, -1, -2, 0], "int n = x; return float4(1 / 40, -y / 5, -int(y) % n, n / (n - 3));"),
    Sample(
      "literals", [255, 8, 0.25, 1500], "return float4(0xFFu, 010, 0x1p-2f, 1.5e3h + 0b0 + .0 + 0.f + 1'0 - 10);"),
    Sample(
      "unsigned integers wrap and shift in zeros", [15, -1, 1, 0],
      "uint u = uint(-int(x)); return float4(u >> 28, -int(x) >> 28, u * 1431655765u, -1 < uint(x));"),
    Sample(
      "narrow integers", [44, -56, 300, 2],
      """
      uchar a = x * 100; char b = int(y) * 40; uchar c = 200, d = 100; ushort2 v = ushort2(65535) + ushort2(x);
      return float4(a, b, c + d, v.y);
      """),
    Sample(
      "conversions", [3, -3, 1, 0], "return float4(int(x + 0.9), (int)(-x - 0.9), bool(x), static_cast<int>(NAN));"),
    Sample("scalars spread", [4, 8, 6, 3], "half4 h = x; h.xy = h.xy + half2(1, y); h.z *= 2.0; return float4(h);"),
    Sample(
      "a swizzle write reads its whole right side first", [5, 3, 4, 1],
      "float4 v = float4(x, y, 1, 2); v.xy = v.yx; v.ab = v.ba * float2(1, 2); return v;"),
    Sample("swizzles of swizzles", [9, 2, 3, 3], "float4 v = {1, 2, x, 4}; v.zyx.z = 9; return v.xyzz;"),
    Sample(
      "constructors cut and spread", [3, 5, 7, 7], "return float4(float2(float3(float4(x, y, 1, 2))), 7);"),
    Sample("a pair and a scalar make two pairs", [3, 5, 1, 1], "return float4(p, x < y and not (y < x));"),
    Sample(
      "components picked at run time", [1, 2, 1, 14],
      "float4 v = float4(1, 2, 3, 4); int i = x; v[i] += 10; v[i - 1] = v[i - 9]; return v;"),
    Sample(
      "boolean vectors", [1, 0, 5, 3],
      """
      bool2 b = float2(x, y) > 4; float2 s = select(float2(x), float2(y), !b && true);
      return float4(any(b), all(b), s);
      """),
    Sample(
      "only one side runs", [1, 0, 0, 11],
      """
      int a = 0, b = 0, c = 0; x < y ? a++ : b++; bool t = x > y && ++c > 0; t = x < y || c++;
      return float4(a, b, c, (a = 10, a + 1));
      """),
    Sample(
      "increments and chained assignment", [3, 5, 8, 8],
      "float a = x++, b = ++x, c, d; c = d = a + b; return float4(a, b, c, d);"),
    Sample(
      "compound assignment converts back", [7, 12, 2, 6],
      "int a = x, b = x, c = y, d = y; a *= 2.5; b <<= 2; c >>= 1; d ^= 3; return float4(a, b, c, d);"),
    Sample(
      "matrices are column-major", [18, 26, 13, 29],
      "float2x2 m = float2x2(1, 2, 3, 4); float2 v = p; v *= m; return float4(m * p, v);"),
    Sample(
      "matrix products and diagonals", [21, 30, 45, 66],
      "float2x2 m = {{1, 2}, {3, 4}}; m = m * m * float2x2(x); return float4(m[0], m.columns[1]);"),
    Sample(
      "matrices that are not square", [23, 31, 39, 6],
      """
      float2x3 m = float2x3(float3(1, 2, 3), float3(4, 5, 6)); float3x2 t = transpose(m);
      return float4(m * p, t[int(x) - 1][1]);
      """),
    Sample(
      "as_type", [3, 0x4200, 5, 64],
      """
      uint bits = as_type<uint>(half2(x, y));
      return float4(as_type<float>(as_type<int>(x)), bits & 0xFFFF, as_type<half2>(bits).y, as_type<uchar4>(x).w);
      """),
    Sample(
      "sizeof", [16, 12, 48, 3],
      "float a[3]; return float4(sizeof(float3), sizeof(packed_float3), sizeof(S), sizeof a / sizeof(a[0]));",
      after: "struct S { half a; float3 b; uchar c; };"),
    Sample(
      "variables may take the names of the library", [4, 6, 5, 8],
      """
      float distance = metal::distance(x, 7.0), step = 6; float vec = max(x, y), matrix[1] = {4};
      if (vec * 2 < 3) vec = 0;
      return float4(distance, step * step(1, x), vec, (matrix[0]) * 2);
      """),
    Sample(
      "braces as arguments", [3, 4, 1, 2], "return float4(min({4, 4}, p), f({1, 2}));",
      after: "float2 f(float2 v) { return v; }"),
  ]

  @Test(arguments: samples) func follows(sample: Sample) throws {
    #expect(try metal(sample.body, after: sample.declarations) == sample.expected)
  }
}
