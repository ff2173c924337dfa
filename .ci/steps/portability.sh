# Each header alone and in two translation units, on every compiler, with warnings as errors.
exec tests/portability/check.sh
