"""Two processes on real PostgreSQL and Redis, with each part in turn taken away."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from socket import create_connection

import pytest
import redis

from tests.site.support import MATCH, Site, Visitor, dealt_game
from tests.support.servers import wait_until
from tests.support.sockets import play_on
from trash_site.cache import FallbackCache
from trash_site.config import stores


@contextmanager
def two_servers(site, **environment):
    """Started at the same moment, so on a new database both want to migrate."""
    servers = [site.server(**environment), site.server(**environment)]
    with ExitStack() as stack:
        for server in servers:
            server.launch()
            stack.callback(server.kill)
        for server in servers:
            server.wait_until_healthy()
        yield servers


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgresql, redis_server):
    urls = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis_server.url()}
    return Site(tmp_path_factory.mktemp("cluster"), **urls)


@pytest.fixture(scope="module")
def _servers(site):
    with two_servers(site) as servers:
        yield servers


@pytest.fixture
def servers(_servers):
    yield _servers
    for server in _servers:
        server.wait_until_healthy()
        assert "Traceback" not in server.output(), server.output()


@pytest.fixture
def table(servers):
    """A game under way, with each player on a process of their own."""
    people = [Visitor(server) for server in servers]
    code = dealt_game(*people)
    with people[0].socket(code) as one, people[1].socket(code) as other:
        play_on([one, other], 6)
        yield code, people, [one, other]


@contextmanager
def stopped(service):
    service.stop()
    try:
        yield
    finally:
        service.start()


def settle(sockets):
    """Wait until all show the latest move, and return the one whose turn it is."""
    newest = max(socket.version for socket in sockets)
    for socket in sockets:
        socket.read_until(lambda s=socket: s.version >= newest)
    return next(socket for socket in sockets if socket.moves)


def assert_all_stored(site, code, sockets):
    numbers = [number for number, _ in site.stored_moves(code)]
    assert numbers == list(range(1, max(socket.version for socket in sockets) + 1))


def wait_until_both_are_present(site, code):
    leases = "games_presence JOIN games_game g ON g.id = game_id WHERE source != 'page'"
    wait_until(lambda: site.query(f"SELECT count(*) FROM {leases} AND code = ?", code) == [(2,)])


def reaction_crosses(sender, listener):
    """Reactions are never stored, so only Redis can carry one."""
    sender.send(react="wave")
    try:
        while "reactions/wave" not in listener.read(3):
            pass
    except TimeoutError:
        return False
    return True


def test_players_on_different_processes_finish_a_game(site, servers, tmp_path):
    host, friend = Visitor(servers[0]), Visitor(servers[1])
    code = host.open_table()
    friend.act(code, "join")
    host.server, friend.server = friend.server, host.server  # no sticky sessions
    host.act(code, "start")
    with host.socket(code) as one, friend.socket(code) as other:
        assert reaction_crosses(one, other)
        play_on([one, other])
    assert one.status == other.status == "finished"
    assert_all_stored(site, code, [one, other])
    (tmp_path / "record").write_bytes(friend.get(f"/t/{code}/record.json").body)
    site.does("replay", tmp_path / "record")


def test_a_killed_process_loses_nothing_and_leaves_no_ghost(site, servers, table):
    code, (host, friend), (one, _) = table
    wait_until_both_are_present(site, code)
    servers[1].kill()
    try:
        one.read_to(">away<")
        friend.server = host.server
        with friend.socket(code) as other:
            play_on([one, other], 10)
            assert_all_stored(site, code, [one, other])
            assert settle([one, other]).version == 16
    finally:
        servers[1].start()


def test_presence_is_shared(site, servers, table):
    code, (_, friend), (one, other) = table
    wait_until_both_are_present(site, code)
    other.close()
    one.read_to(">away<")
    with friend.socket(code):
        assert ">away<" not in one.read_to('id="badge1"')


def test_play_carries_on_while_redis_restarts(site, servers, table, redis_server):
    code, people, sockets = table
    with stopped(redis_server):
        play_on(sockets, 3)
        assert settle(sockets).version == 9
        status, parts = servers[0].health()
        assert (status, parts["database"], parts["channel_layer"]) == (503, True, False)
        assert Visitor(servers[0]).post("/play/").status == 302
        late = people[1].socket(code)
    with late:
        for server in servers:
            server.wait_until_healthy()
        assert wait_until(lambda: reaction_crosses(sockets[0], late))
    play_on(sockets, 10)
    assert_all_stored(site, code, sockets)


def test_play_carries_on_after_postgresql_restarts(site, servers, table, postgresql):
    code, (host, _), sockets = table
    mover = settle(sockets)
    with stopped(postgresql):
        mover.send(move=mover.moves[0], version=str(mover.version))
        mover.read_to("that move was not made")
        page = host.get(f"/t/{code}/")
        assert (page.status, page.headers["Retry-After"]) == (503, "5")
        assert "Nothing is lost" in page.text
        notice = host.get("/lobby/", HX_Request="true")
        assert (notice.status, notice.headers["HX-Reswap"]) == (503, "none")
        status, parts = servers[0].health()
        assert (status, parts["database"]) == (503, False)
    for server in servers:
        server.wait_until_healthy()
    assert host.get(f"/t/{code}/").status == 200
    play_on(sockets, 10)
    assert settle(sockets).version == 16
    assert_all_stored(site, code, sockets)


def test_no_page_fails_on_a_pool_full_of_dead_connections(site, servers, postgresql):
    def crowd():
        with ThreadPoolExecutor(40) as pool:
            pages = pool.map(lambda _: Visitor(servers[0]).get("/leaderboard/"), range(80))
            return {page.status for page in pages}

    assert crowd() == {200}
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    (count,) = site.query(f"SELECT count(pg_terminate_backend(pid)) {others}")[0]
    assert 4 < count <= 2 * stores.POOL_SIZE
    assert crowd() == {200}


def test_visitors_who_hang_up_take_no_connection_with_them(servers):
    for _ in range(3 * stores.POOL_SIZE):
        with create_connection(("127.0.0.1", servers[0].port)) as impatient:
            impatient.sendall(b"GET /leaderboard/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            servers[0].health()  # by when the page is under way
    assert Visitor(servers[0]).get("/leaderboard/").status == 200


def test_each_bot_move_is_made_once(site, servers):
    host = Visitor(servers[0])
    code = host.open_table()
    for _ in range(3):
        host.act(code, "bots")
    host.act(code, "setup", **MATCH)
    host.act(code, "start")
    with host.socket(code) as socket:
        play_on([socket], 60)
        socket.read_until(lambda: socket.moves)
    assert_all_stored(site, code, [socket])
    made = site.query(
        "SELECT made_at, mover FROM games_move JOIN games_game g ON g.id = game_id "
        "WHERE code = ? ORDER BY number",
        code,
    )
    # A second process acting on the same due time would make the next move with no pause.
    pauses = [b[0] - a[0] for a, b in pairwise(made) if b[1] == "bot"]
    assert len(pauses) > 10
    assert min(pauses).total_seconds() >= 0.02


def test_limits_are_shared(site, redis_server):
    with redis.Redis.from_url(redis_server.url()) as client:
        client.flushall()
    with two_servers(site, TRASH_LIMIT_SCALE="0.01") as servers:  # three guests an hour
        hour = "SELECT date_trunc('hour', now(), 'UTC')"
        for _ in range(2):  # once more if the hour turned meanwhile
            began = site.query(hour)
            statuses = [Visitor(servers[n % 2]).post("/friends/").status for n in range(5)]
            if site.query(hour) == began:
                break
    assert statuses[-2:] == [429, 429]


def cache_of(site_name, redis_server):
    params = stores.caches(redis_server.url(), site_name)["default"]
    return FallbackCache(params["LOCATION"], params)


def test_each_requests_cache_uses_the_same_connection(redis_server):
    with redis.Redis.from_url(redis_server.url()) as client:
        cache_of("a", redis_server).get("n")
        before = client.info()["total_connections_received"]
        for _ in range(3):
            cache_of("a", redis_server).get("n")
        assert client.info()["total_connections_received"] == before


def test_the_cache_falls_back_while_redis_hangs_and_then_returns(redis_server):
    cache, other_site = (cache_of(name, redis_server) for name in "ab")
    other_site.set("kept", [1])
    assert (cache.add("n", 1), cache.add("n", 5), cache.incr("n", 2)) == (True, False, 3)
    with pytest.raises(ValueError, match="not found"):
        cache.incr("missing")
    redis_server.process.send_signal(signal.SIGSTOP)
    try:
        assert cache.get("n") is None
        assert (cache.add("n", 10), cache.incr("n")) == (True, 11)
    finally:
        redis_server.process.send_signal(signal.SIGCONT)
    wait_until(lambda: cache.get("n") == 3)
    assert (cache.touch("n", 60), cache.delete("n"), cache.has_key("n")) == (True, True, False)
    cache.set("gone", 1)
    cache.clear()
    assert (cache.get("gone"), other_site.get("kept")) == (None, [1])
