# Logins for the steps `Log in` and `Log in with NAME credentials`. Git ignores this file.
version: 1
profiles:
#  default:
#    type: login-form
#    site: localhost
#    username: ann@example.com
#    password: ${TEST_PASSWORD}
#    totp_secret: ${TEST_TOTP_SECRET}
