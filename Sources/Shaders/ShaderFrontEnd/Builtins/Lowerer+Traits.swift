import FlipbookCore

/// The part of `<metal_type_traits>` that templates use to choose among overloads.
extension Lowerer {
  /// For `is_same<A, B>::value`, `is_integral_v<T>` and their like.
  func traitValue(_ name: NameSyntax) throws -> Bool? {
    guard let (trait, arguments) = try trait(name, member: "value", suffix: "_v"),
      case .type(let type) = arguments.first
    else { return nil }
    let scalar = type.numeric?.isMatrix == false ? type.numeric?.scalar : nil
    switch trait {
    case "is_same": return arguments.count == 2 && spelled([arguments[0]]) == spelled([arguments[1]])
    case "is_floating_point": return scalar?.isReal == true
    case "is_integral": return scalar?.isReal == false
    case "is_arithmetic": return scalar != nil
    case "is_signed": return scalar?.isUnsigned == false && scalar != .bool
    case "is_unsigned": return scalar?.isUnsigned == true
    case "is_scalar": return type.numeric?.isScalar == true
    case "is_vector": return type.numeric?.isVector == true
    default: return nil
    }
  }

  /// For `enable_if<C, T>::type`, `conditional_t<C, A, B>` and their like.
  func traitType(_ name: NameSyntax) throws -> ShaderType? {
    guard let (trait, arguments) = try trait(name, member: "type", suffix: "_t") else { return nil }
    let types = arguments.compactMap { argument -> ShaderType? in
      if case .type(let type) = argument { type } else { nil }
    }
    let holds = arguments.first?.integer != 0
    switch trait {
    case "enable_if" where holds: return types.first ?? .void
    case "enable_if":
      throw typeError("the condition of this `enable_if` is false", hint: "check the template's arguments")
    case "conditional": return holds ? types.first : types.last
    case "make_scalar": return types.first?.numeric.map { .of($0.scalar) } ?? types.first
    default: return nil
    }
  }

  private func trait(_ name: NameSyntax, member: String, suffix: String) throws -> (String, [Entity])? {
    guard let part = name.text == member ? name.qualifiers.last : name.text.hasSuffix(suffix) ? name.last : nil,
      let arguments = part.arguments
    else { return nil }
    return (String(part.text.dropLast(name.text == member ? 0 : suffix.count)), try arguments.map(templateArgument))
  }
}
