import FlipbookCore
import FlipbookShaderFrontEnd
import Testing

struct PreprocessorTests {
  static let samples: [Sample] = [
    Sample(
      "arguments are expanded, and results scanned again", [81, 7, 4, 8],
      "return float4(SQUARE(SQUARE(x)), SUM * 2, x + 1, APPLY(ADD, x, y));",
      after: """
        #define SQUARE(v) ((v) * \\
          (v))  // not (v)
        #define SUM 1 + 3
        #define x x
        #define ADD(a, b) a + b
        #define APPLY(f, ...) f(__VA_ARGS__)
        """),
    Sample(
      "pasting", [12, 3, 5, 0.5], "return JOIN(float, SIZE)(GLUE(1, 2), GLUE(, x), GLUE(y, ), GLUE(0.5, h));",
      after: "#define GLUE(a, b) a ## b\n#define JOIN(a, b) GLUE(a, b)\n#define SIZE 4"),
    Sample(
      "conditions", [2, 2, 2, 2], "return RESULT;",
      after: """
        #define LEVEL 3
        #define GONE
        #undef GONE
        #if defined(GONE) || LEVEL * 2 < 6 || UNKNOWN
          it's "anything @ here
          #if 1 / 0
          #error unreachable
          #else
          #bogus
          #endif
        #elif defined LEVEL && (1 << 40) > 0 && __has_include(<metal_stdlib>) && !__has_include("absent.h")
          #define RESULT 2
        #else
          #define RESULT 3
        #endif
        #ifndef M_PI_F
          #error the constants are macros
        #endif
        """),
  ]

  @Test(arguments: samples) func follows(sample: Sample) throws {
    #expect(try metal(sample.body, after: sample.declarations) == sample.expected)
  }

  @Test func includesLinkingAndFolders() throws {
    let scratch = try Scratch()
    let files = [
      "a/Main.metal": style(
        "return float4(scale(x), own(), shared, guarded());",
        after: """
          #include "../lib/Shared.h"
          #include "Shared.h"
          #define NAME(file) #file
          #import NAME(Guarded.h)
          #import "Guarded.h"
          static float own() { return 1; }
          """),
      "lib/Guarded.h": "struct G { int v = 4; };\ninline int guarded() { return G().v; }",
      "lib/Shared.h": "#pragma once\nfloat scale(float v);\nextern constant float shared;",
      "lib/Shared.metal": """
      #include "Shared.h"
      constant float shared = 7;
      static float own() { return 10; }
      float scale(float v) { return v * own(); }
      """,
      "notes.txt": "not a shader",
    ]
    for (name, text) in files { try scratch.write(name, text) }
    let library = ShaderLibrary(paths: [scratch.root])
    #expect(try evaluator(library).run() == [30, 1, 7, 4])
    let names = library.inputPaths.compactMap { $0.split(separator: "/").last }
    #expect(names == ["Main.metal", "Shared.metal", "Shared.h", "Guarded.h"])
  }

  @Test func aFileThatIsIncludedAndCompiledGivesItsEntryPointsOnce() {
    let library = ShaderLibrary(sources: [
      SourceFile(path: "A.metal", text: "#include \"B.metal\""), SourceFile(path: "B.metal", text: style("return x;")),
    ])
    #expect(library.entryPoints.map(\.file) == ["B.metal"])
    #expect(library.diagnostics.isEmpty)
  }

  @Test func faultsPointIntoIncludesAndAtMacroUses() {
    let library = ShaderLibrary(sources: [
      SourceFile(path: "A.metal", text: style("return f() +\n  BAD;", after: "#include \"B.h\"\n#define BAD nothing")),
      SourceFile(path: "B.h", text: "float f() {\n  /* é */ return missing;\n}"),
    ])
    #expect(library.diagnostics.map(\.span?.file.path) == ["A.metal", "B.h"])
    #expect(library.diagnostics.map(\.summary) == ["5:3 `nothing` is not declared", "2:18 `missing` is not declared"])
  }

  @Test func anUnreadablePathHasNoSpan() throws {
    let library = ShaderLibrary(paths: [try Scratch().path("Absent.metal")])
    #expect(library.diagnostics.map(\.rule) == ["unreadable-file"])
    #expect(library.diagnostics.first?.span == nil)
  }
}
