import FlipbookCore
import Testing

struct StatementTests {
  static let samples: [Sample] = [
    Sample(
      "loops", [8, 6, 1, 2.5],
      """
      float sum = 0; for (int i = 0, j = 9; ; i++, j--) { if (i == 2) continue; if (i >= j) break; sum += i; }
      int n = 0; while (n < y) n += x;
      int once = 0; do { once++; continue; } while (false);
      float last; for (float t = 0.5; t < x; ++t) last = t;
      return float4(sum, n, once, last);
      """),
    Sample(
      "switch falls through", [11, 10, 1100, 1000], "return float4(f(x - 3), f(x - 2), f(x + 9), f(y));",
      after: """
        int f(int k) {
          int r = 0;
          switch (k) { case 0: r += 1; case 1: { r += 10; break; } default: r += 100; case 2 + 3: r += 1000; }
          return r;
        }
        """),
    Sample(
      "continue passes through a switch", [4, 4, 4, 4],
      "int r = 0; for (int i = 0; i < y; i++) { switch (i) { case 1: continue; case 2: break; } r++; } return r;"),
    Sample(
      "early returns from nested loops", [13, -1, 3, 0],
      "float seen = 0; g(seen, x); return float4(f(x), f(99), seen, 0);",
      after: """
        int f(int k) {
          for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) if (i * j == k) return i * 10 + j;
          return -1;
        }
        void g(thread float &out, float v) { if (v > 0) { out = v; return; } out = -1; }
        """),
    Sample(
      "blocks shadow", [3, 7, 2, 5],
      "float a, b; { float x = 7; a = x; } if (int k = y - x; k > 1) b = k; return float4(x, a, b, y);"),
    Sample(
      "arrays with dynamic, clamped indices", [4, 1, 4, 9],
      "float a[] = {1, 2, x, 4}; int i = x; float b[5] = {}; b[i] = 9; return float4(a[i], a[-i], a[i * 99], b[3] + b[4]);"
    ),
    Sample(
      "arrays of arrays and vectors", [6, 4, 8, 5],
      """
      int i = x - 2; float2 v[2][2] = {{{1, 2}, {3, 4}}, {p, float2(7, 8)}}; v[i][0].yx = v[i][0];
      return float4(table[i][i + 1], table[i][0], v[i][i].y, v[1][0].x);
      """, after: "constant int rows = 1 + 1; constant float table[rows][3] = {1, 2, 3, 4, 5, 6};"),
    Sample(
      "a local array is set on each turn", [3, 3, 3, 3],
      "float r = 0; for (int i = 0; i < x; i++) { float a[2] = {1, 1}; r += a[i & 1]; a[0] = a[1] = 9; } return r;"),
    Sample(
      "array<T, N> and range-for", [18, 3, 1, 8],
      """
      array<float, 3> a = {{1, x, y}}; auto copy = a;
      for (auto &item : a) item *= 2;
      float sum = 0, other = 0; for (const float item : a) sum += item; for (float item : {x, y}) other += item;
      return float4(sum, a.size(), copy[0], other);
      """),
    Sample(
      "pointers and references alias", [5, 3, 9, 2],
      """
      exchange(&x, y); float a[4] = {1, 2, 3, 4}; thread float *q = a; q++; thread float &r = *q;
      return float4(x, y, sum(q, 3), r);
      """,
      after: """
        void exchange(thread float *a, thread float &b) { float t = *a; *a = b; b = t; }
        float sum(const thread float v[], int n) { float s = 0; for (auto end = v + n; v != end; ++v) s += *v; return s; }
        """),
    Sample(
      "null pointers", [3, 0, 0, 0], "float seen = 0; f(x); f(x, &seen); return float4(seen, 0, 0, 0);",
      after: "void f(float v, thread float *out = nullptr) { if (out) *out = v; }"),
    Sample(
      "parameters are copies", [3, 4, 0, 0], "float r = f(x); return float4(x, r, 0, 0);",
      after: "float f(float v) { v += 1; return v; }"),
    Sample(
      "lambdas", [3, 10, 6, 2],
      """
      auto early = [=]() { return x; }; auto late = [&] { return x; }; float count = 0;
      auto twice = [&count](auto v) -> float { count++; return v * 2; };
      float six = twice(x); twice(1); x = 10;
      return float4(early(), late(), six, count);
      """),
  ]

  @Test(arguments: samples) func follows(sample: Sample) throws {
    #expect(try metal(sample.body, after: sample.declarations) == sample.expected)
  }

  @Test func anEndlessLoopIsBlamedOnItsLine() throws {
    let endless = try evaluator(compile(style("\nwhile (x > 0) y++;\nreturn y;")))
    #expect(performing: { try endless.run() }, throws: { ($0 as? Diagnostic)?.span?.line == 4 })
  }
}
