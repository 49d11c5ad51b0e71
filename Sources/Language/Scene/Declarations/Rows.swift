import FlipbookCore
import FlipbookExpression

/// How an argument gives rows.
package struct RowSource: Sendable {
  package typealias Loader = @Sendable (Value, Assets) throws -> any LoadedRows

  /// What expressions call a row.
  let name: String
  /// Words that are taken as they stand, whatever the parameter's type.
  let words: [String]
  /// `nil` where the argument is the list itself. The element then reads nothing of it but its columns.
  let load: Loader?

  package init(as name: String = "item", words: [String] = [], load: Loader? = nil) {
    self.name = name
    self.words = words
    self.load = load
  }
}

/// How an argument is worked out for each row, and made into one value.
package struct RowReading: Sendable {
  package struct Options: OptionSet, Sendable {
    package let rawValue: UInt8

    package init(rawValue: UInt8) { self.rawValue = rawValue }

    /// What is no expression is text.
    package static var words: Options { Options(rawValue: 1) }
    /// `RowValues.order` is filled in.
    package static var keepsOrder: Options { Options(rawValue: 2) }
    /// It sees no row, and so only a list gives it several values.
    package static var listOnly: Options { Options(rawValue: 4) }
    /// It names parts of its view, and is collected as a `TagList`.
    package static var tags: Options { Options(rawValue: 8) }
  }

  let options: Options
  let collect: @Sendable (RowValues) throws -> any Sendable

  package init(_ options: Options = [], collect: @escaping @Sendable (RowValues) throws -> any Sendable) {
    self.options = options
    self.collect = collect
  }
}

package protocol TagList {
  var names: [String] { get }
}

package protocol LoadedRows: Sendable {
  var rows: [Value] { get }
}

/// What an expression gives for each row. They are worked out one by one, so a million need not be held at once.
package struct RowValues {
  package let count: Int
  /// False for one value that holds for all rows. An expression that reads no row but gives a list has one for each item.
  package let isPerRow: Bool
  /// Empty unless the expression reads them.
  package let rows: [Value]
  package let span: SourceSpan
  package let colorScheme: ColorScheme
  /// With `keepsOrder`, the texts that it has given up to this state, in the order in which they first came.
  package let order: [String]
  package let value: (_ row: Int) throws -> Value
}
