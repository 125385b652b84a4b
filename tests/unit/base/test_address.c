#include "addresses.h"

static void assert_address(struct address address, const char *wanted) {
    char text[INET6_ADDRSTRLEN];
    address_format(text, &address);
    assert_string_equal(text, wanted);
}

static bool contains(const char *network_text, const char *address_text) {
    struct network network;
    assert_true(network_parse(&network, network_text, strlen(network_text)));
    struct address address = address_from(address_text);
    return network_contains(&network, &address);
}

TEST(an_ipv4_address_is_one_address_however_it_arrives) {
    struct sockaddr_in plain = {.sin_family = AF_INET, .sin_addr = {htonl(0xc0000207)}};
    struct sockaddr_in6 mapped = {
        .sin6_family = AF_INET6,
        .sin6_addr.s6_addr = {[10] = 0xff, 0xff, 192, 0, 2, 7},
    };
    assert_address(address_of_socket((struct sockaddr *)&plain), "192.0.2.7");
    assert_address(address_of_socket((struct sockaddr *)&mapped), "192.0.2.7");
    assert_address(address_from("::ffff:192.0.2.7"), "192.0.2.7");
}

TEST(only_the_given_length_is_read) {
    struct address address;
    assert_true(address_parse(&address, "192.0.2.77, 192.0.2.8", strlen("192.0.2.7")));
    assert_address(address, "192.0.2.7");
}

TEST(a_client_is_an_ipv4_address_or_an_ipv6_slash_64) {
    struct address ipv4 = address_from("192.0.2.7");
    struct address ipv6 = address_from("2001:db8:1:2:3:4:5:6");
    assert_address(address_client(&ipv4), "192.0.2.7");
    assert_address(address_client(&ipv6), "2001:db8:1:2::");
}

TEST(a_network_ends_at_the_very_bit_that_it_names) {
    assert_true(contains("192.0.2.7", "192.0.2.7"));
    assert_false(contains("192.0.2.7", "192.0.2.6"));
    assert_true(contains("192.0.2.64/27", "192.0.2.95"));
    assert_false(contains("192.0.2.64/27", "192.0.2.96"));
    assert_false(contains("192.0.2.64/27", "192.0.2.63"));
    assert_true(contains("2001:db8::/33", "2001:db8:7fff::1"));
    assert_false(contains("2001:db8::/33", "2001:db8:8000::1"));
}

TEST(all_of_ipv4_does_not_take_in_ipv6) {
    assert_true(contains("0.0.0.0/0", "203.0.113.9"));
    assert_false(contains("0.0.0.0/0", "2001:db8::1"));
}

TEST(malformed_networks_are_refused) {
    static const char *const texts[] = {
        "",
        "/8",
        "localhost",
        "192.0.2",
        "192.0.2.256",
        "192.0.2.0/",
        "192.0.2.0/33",
        "192.0.2.0/-1",
        "192.0.2.0/8x",
        "192.0.2.0/4294967304",
        "2001:db8::/129",
        "2001:0db8:0000:0000:0000:0000:0000:0000:0000:0000:0000:0001",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        if (network_parse(&(struct network){0}, texts[i], strlen(texts[i]))) {
            fail_msg("\"%s\" was taken for a network", texts[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ipv4_address_is_one_address_however_it_arrives),
        cmocka_unit_test(only_the_given_length_is_read),
        cmocka_unit_test(a_client_is_an_ipv4_address_or_an_ipv6_slash_64),
        cmocka_unit_test(a_network_ends_at_the_very_bit_that_it_names),
        cmocka_unit_test(all_of_ipv4_does_not_take_in_ipv6),
        cmocka_unit_test(malformed_networks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
