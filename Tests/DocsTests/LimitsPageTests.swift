import FlipbookCore
import Foundation
import Testing

@Test func theLimitsPageStatesEachLimitAndNoOther() throws {
  let page = URL(fileURLWithPath: #filePath).appendingPathComponent("../../../Docs/limits.md").standardized
  let rows = try String(contentsOf: page, encoding: .utf8).split(separator: "\n")
    .map { $0.split(separator: "|").map { $0.trimmingCharacters(in: .whitespaces) } }
  let stated = rows.filter { $0.count == 2 && $0[1].first?.isNumber == true }.map { $0[1] }
  #expect(stated.sorted() == Limit.allCases.map(\.description).sorted())
}
