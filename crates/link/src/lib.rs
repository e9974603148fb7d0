//! Finds and reaches other players: addresses, LAN games, routers, passwords and Steam.
