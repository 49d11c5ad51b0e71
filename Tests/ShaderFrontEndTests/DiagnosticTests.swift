import FlipbookCore
import FlipbookShaderFrontEnd
import Testing

struct DiagnosticTests {
  /// A statement with `‸` where its error is, and words of the message or the hint.
  @Test(arguments: [
    ("float a = 1‸\nreturn a;", "expected `;`"),
    ("float a = ‸;", "expected a value"),
    ("float a = ‸1.2.3;", "not a number"),
    ("float speed = 1; x = ‸sped;", "did you mean `speed`?"),
    ("x = ‸smothstep(0, 1, x);", "did you mean `smoothstep`?"),
    ("‸vec2 v;", "in Metal, write `float2`"),
    ("x = ‸mod(x, y);", "x - y * floor(x / y)"),
    ("half2 h = ‸p;", "convert it, as in `half2(…)`"),
    ("p = p ‸* half2(1);", "cannot combine `float2` and `half2`"),
    ("x = x ‸% y;", "fmod"),
    ("x = p.‸z;", "no component `z`"),
    ("float4 v = ‸float4(p, p, 1);", "needs 4 numbers"),
    ("p = ‸mix(p, half2(0), x);", "cannot be called with `(float2, half2, float)`"),
    ("x = ‸twice(p);", "it takes `(float v)`"),
    ("const float k = 1; k ‸= 2;", "read-only"),
    ("p.xx ‸= p;", "cannot be changed"),
    ("if (p ‸> 1) x = 0;", "`any(…)` or `all(…)`"),
    ("float a[‸x];", "constant whole number"),
    ("float a[2]; x = a‸[x];", "index must be a whole number"),
    ("float a[2] = ‸{1, 2, 3};", "too many values"),
    ("float ‸x = 1;", "already declared"),
    ("‸break;", "outside any loop"),
    ("switch (1) { case 1: case ‸1: break; }", "same case twice"),
    ("x = ‸absent(x);", "never defined"),
    ("‸ulong big = 1;", "does not support 64-bit integers"),
    ("x = ‸simd_sum(x);", "does not support functions that work across threads"),
    ("‸auto [a, b] = p;", "does not support structured bindings"),
    ("float ‸(*f)(float);", "does not support function pointers"),
    ("‸union U { int a; };", "does not support unions"),
    ("thread float *q = &x; q ‸= &y;", "does not support choosing between `float *` values"),
    ("thread float *q = nullptr; while (x--) { if (q) *q = 1; q ‸= &y; }", "does not support choosing"),
    ("\n#include ‸\"Absent.h\"\nx = y;", "cannot find `Absent.h`"),
    ("\n#‸error stop here\n", "stop here"),
    ("\n#‸if 1\n", "add `#endif`"),
    ("\n#define F(a) a\nx = ‸F(1, 2);", "takes 1 argument, not 2"),
  ])
  func oneFaultIsReportedOnceInItsPlace(statement: String, words: String) throws {
    let marked = style(statement + " return x;", after: "float twice(float v) { return 2 * v; } float absent(float);")
    let before = marked.prefix { $0 != "‸" }.split(separator: "\n", omittingEmptySubsequences: false)
    let errors = compile(marked.filter { $0 != "‸" }).diagnostics
    let error = try #require(errors.first)
    #expect(errors.count == 1)
    let column = (before.last?.count ?? 0) + 1
    #expect(error.span?.line == before.count && error.span?.column == column)
    #expect("\(error.message) \(try #require(error.hint))".contains(words))
  }

  @Test func aFaultyFunctionFailsOnlyItsCallers() {
    let library = compile(
      """
      float garbled(float v) { return v +* ; }
      float mistyped(float v) { return v.z + 1; }
      float unclosed(float v) { if (v > 0) { return 1;
      }
      float sound(float v) { return v; }
      float unused() { return nothing; }
      [[stitchable]] float2 a(float2 p) { return garbled(p.x); }
      [[stitchable]] float2 b(float2 p) { return mistyped(p.x); }
      [[stitchable]] float2 c(float2 p,, float q) { return p; }
      [[stitchable]] float2 d(float2 p) { return sound(p.x); }
      [[stitchable]] float e(float2 p) { return 1; }
      """)
    #expect(library.entryPoints.map(\.name) == ["d"])
    #expect(library.faultyEntryPointNames.sorted() == ["a", "b", "c", "e"])
    let lines = ["a", "b", "c", "d", "e", "f"].map { library.errors(ofEntryPointNamed: $0).map(\.span?.line) }
    #expect(lines == [[1], [2], [9], [], [11], []])
    #expect(library.diagnostics.map(\.span?.line) == [1, 2, 5, 6, 9, 11])
  }

  @Test func everyFaultOfAFunctionIsFoundButNotItsEchoes() {
    let library = compile(style("float a = one;\nx = a + 1;\nif (two) y = three;\nreturn a;"))
    #expect(library.diagnostics.map(\.span?.line) == [3, 5, 5])
  }

  @Test(arguments: [
    ("float f(float v) { return v > 0 ? f(v - 1) : 0; }", "calls itself"),
    ("float f(float v) { v++; }", "never returns"),
    ("float f(float v) { return 1; }\nfloat f(float v) { return 2; }", "already defined on line 1"),
    ("constant float k = k + 1; float f(float v) { return k; }", "by way of itself"),
    ("struct S { S inner; }; float f(float v) { S s; return v; }", "contain itself"),
  ])
  func faultyDeclarations(declarations: String, words: String) {
    let library = compile(style("return f(x);", after: declarations))
    #expect(library.errors(ofEntryPointNamed: "test").map { $0.message.contains(words) } == [true])
  }
}
