/// The rules about what happens, and when.
package let timelineRules: [any Rule] = []
