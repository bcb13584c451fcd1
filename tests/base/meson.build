library_tests += {
  'base/test-calendar.c': [],
  'base/test-decimal.c': [],
  'base/test-text.c': [],
}
