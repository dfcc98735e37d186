sori_add_tests(buses)
