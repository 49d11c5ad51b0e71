// Locale reads and prints numbers, dates and names as languages write them.
//
// Nothing depends on the user's locale or time zone, and text that could mean two things is reported as such.
