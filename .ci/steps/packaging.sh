# Each way of installing the library, and the version's agreement.
exec tests/packaging/check.sh
