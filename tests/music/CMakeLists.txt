sori_add_tests(music)
