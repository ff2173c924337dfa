# Every doctest suite, built by GCC at -O2.
exec tests/run.sh
