// The version of the vector operations that this build uses. .ci/steps/vectors.sh tries the others.

#include "support/check.hpp"
#include "vectors/operations.hpp"

TEST_SUITE("canvas") {

    TEST_CASE("each vector operation agrees with its formula") { CHECK(vectors::wrong_operations() == std::string{}); }

} // TEST_SUITE
