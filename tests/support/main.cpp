#define BOOST_TEST_MODULE perksim
#include <boost/test/unit_test.hpp>
