import FlipbookCore
import Testing

struct SpellingTests {
  @Test(arguments: [("kitten", "sitting", 3), ("", "abc", 3), ("abc", "", 3), ("frame", "farme", 1), ("ca", "abc", 3)])
  func countsEdits(a: String, b: String, distance: Int) {
    #expect(editDistance(Array(a), Array(b)) == distance)
  }

  @Test(arguments: [("opactiy", "opacity"), ("Corner_Radius", "cornerRadius"), ("banana", nil), ("z", nil), ("", nil)])
  func suggestsOnlyWhatIsNear(word: String, expected: String?) {
    #expect(nearestSpelling(to: word, in: ["opacity", "offset", "cornerRadius", "x"]) == expected)
  }

  @Test func tiesDoNotDependOnOrder() {
    #expect(nearestSpelling(to: "bat", in: ["hat", "cat"]) == nearestSpelling(to: "bat", in: ["cat", "hat"]))
  }

  @Test func hintsSuggestThenListThenFallBack() {
    #expect(spellingHint(for: "tpo", in: ["top", "bottom"], otherwise: "?") == "did you mean `top`?")
    #expect(spellingHint(for: "side", in: ["top", "bottom"], otherwise: "?") == "expected one of `top`, `bottom`")
    #expect(spellingHint(for: "side", in: (0...12).map(String.init), otherwise: "?") == "?")
  }
}
