# Each way of installing the library, the version's agreement, and what a build says when it lacks a package.
exec tests/packaging/check.sh
