-- Each gives the same rows in Assay as in PostgreSQL. One to a line.

-- Filters and nulls
SELECT id FROM m WHERE n > 3
SELECT id FROM m WHERE NOT (n > 3)
SELECT id FROM m WHERE n IS NULL OR x IS NULL
SELECT id FROM m WHERE n NOT IN (1, 2, NULL)
SELECT id FROM m WHERE n IN (1, x, 5)
SELECT id FROM m WHERE x NOT BETWEEN 0 AND 10
SELECT id, ok IS NOT TRUE, ok IS UNKNOWN, ok AND n > 2, ok OR n > 2 FROM m
SELECT id FROM m WHERE n IS DISTINCT FROM x
SELECT id FROM m WHERE (site, n) = ('DK1', 2) OR (site, n) IN (('SE1', 1), ('FR9', 4))
SELECT id FROM m WHERE site = ANY (ARRAY['DK1', 'SE1'])
SELECT id FROM m WHERE n <> ALL (ARRAY[1, 2])
SELECT id, CASE n WHEN 1 THEN 'one' WHEN 2 THEN 'two' END, CASE WHEN x > 1 THEN x ELSE n END FROM m
SELECT id, coalesce(x, n, -1), nullif(n, 2), greatest(n, x), least(n, x, 3) FROM m
SELECT id FROM m WHERE word < 'b' OR word >= 'é'
SELECT M.ID FROM M WHERE "site" != 'DK1';

-- Numbers
SELECT id, x + n, x - 0.1, x * x, -x FROM m
SELECT id, round(x / 3, 10), round(n / 7, 12) FROM m
SELECT 7 / 2, -7 / 2, 7 / 2.0, 7 % 3, -7 % 3, 7::numeric / 2, 0.1 + 0.2 = 0.3
SELECT id, n::int / 2, length(word) / 2, record_id / 4 FROM m
SELECT id, x % 2, mod(n, 3), abs(x), sign(x) FROM m
SELECT id, round(x), round(x, 1), trunc(x, 1), floor(x), ceil(x), round(x * 100, -2) FROM m
SELECT id, x::int, CAST(x AS numeric(10, 1)), ok::int FROM m
SELECT id, power(n, 2), round(sqrt(abs(x)), 8), round(ln(n + 10), 8), round(exp(n), 6), round(log(n + 10), 8) FROM m
SELECT '12'::int + 1, ' 1.50 '::numeric * 2, '1e3'::numeric, 't'::boolean, 'no'::boolean, 1::boolean

-- Text
SELECT id, length(word), upper(word), lower(word), initcap(word), reverse(word), octet_length(word) FROM m
SELECT id, left(word, 2), right(word, 2), left(word, -1), right(word, -1) FROM m
SELECT id, substring(word FROM 2 FOR 3), substring(word FROM 0 FOR 2), substr(word, 3), substring(word FOR 2) FROM m
SELECT id, position('a' IN word), strpos(word, ''), replace(word, 'a', 'AA'), translate(word, 'abé', 'XY') FROM m
SELECT id, word || '-' || site, concat(word, n, site), concat_ws('/', word, site, n), 'n' || n FROM m
SELECT id, trim(BOTH 'a' FROM word), trim(LEADING 'ab' FROM word), rtrim(word, 'a'), btrim(' x ') FROM m
SELECT id, lpad(word, 6, '*-'), rpad(word, 3), repeat(word, 2), ascii(word), chr(59), starts_with(word, 'a') FROM m
SELECT id, split_part(tags, ';', 1), split_part(tags, ';', 2), split_part(tags, ';', -1) FROM m
SELECT id, word::varchar(2), n::text, day::text, ok::text FROM m
SELECT id FROM m WHERE word LIKE 'a%'
SELECT id FROM m WHERE word NOT LIKE '_b%'
SELECT id FROM m WHERE word ILIKE '%É%' OR word ILIKE 'AB%'
SELECT id FROM m WHERE word LIKE '%\%%' OR word LIKE '%!_%' ESCAPE '!'
SELECT id FROM m WHERE word LIKE left(site, 0) || 'a%'
SELECT id FROM m WHERE word LIKE ANY (ARRAY['a%', '%z'])
SELECT id FROM m WHERE site SIMILAR TO '(DK|SE)[0-9]'
SELECT id, word ~ '^a', word ~* '^A', word !~ '\d', site ~ '^[[:upper:]]{2}\d$' FROM m
SELECT id, regexp_replace(word, '[ab]', '<\&>'), regexp_replace(word, '(a)(.)', '\2\1', 'gi') FROM m
SELECT id, substring(site FROM '[0-9]+'), substring(site FROM '([A-Z])[0-9]'), regexp_substr(word, 'a.') FROM m
SELECT id, regexp_count(word, 'a'), regexp_instr(word, 'b'), regexp_like(word, 'B', 'i') FROM m
SELECT id, (regexp_match(site, '([A-Z]+)([0-9])'))[2] FROM m
SELECT 'a;b', E'tab\there', 'it''s', $$dollar's$$ -- a comment; with a semicolon

-- Dates
SELECT id, day + 30, day - 1, day - DATE '2020-01-01' FROM m
SELECT id, extract(year FROM day), extract(month FROM day), extract(day FROM day), extract(quarter FROM day) FROM m
SELECT id, extract(dow FROM day), extract(isodow FROM day), extract(doy FROM day), extract(week FROM day) FROM m
SELECT id, extract(hour FROM at), extract(minute FROM at), extract(second FROM at), extract(epoch FROM at) FROM m
SELECT id, day + INTERVAL '1 month', day - INTERVAL '1 year 2 days', at + INTERVAL '90 minutes' FROM m
SELECT id FROM m WHERE at - day > INTERVAL '30 days'
SELECT id, extract(day FROM at - TIMESTAMP '2020-01-01 12:00'), date_part('year', at) FROM m
SELECT id, date_trunc('month', at), date_trunc('week', at), date_trunc('hour', at), at::date, day::timestamp FROM m
SELECT id FROM m WHERE day BETWEEN '2020-02-01' AND '2021-01-01' AND day < current_date AND at < now()
SELECT id, to_char(day, 'DD/MM/YYYY'), to_char(at, 'YYYY-MM-DD HH24:MI:SS'), make_date(2020, n::int + 5, 1) FROM m
SELECT to_date('29/02/2020', 'DD/MM/YYYY'), to_date('2021', 'YYYY'), to_date('5 Mar 2021', 'DD Mon YYYY')
SELECT id, day + n::int * INTERVAL '1 day' FROM m

-- Joins
SELECT id, name FROM m JOIN s ON m.site = s.code
SELECT id, name FROM m LEFT JOIN s ON m.site = s.code AND s.depth > 5
SELECT id, name FROM m LEFT JOIN s ON m.site = s.code WHERE s.depth > 5 OR s.code IS NULL
SELECT id, name FROM m RIGHT JOIN s ON m.site = s.code AND m.n = 1
SELECT id, name FROM m FULL JOIN s ON m.site = s.code AND m.n > 2
SELECT id, name FROM m FULL JOIN s ON m.site = s.code WHERE m.n IS NULL
SELECT id, code FROM m CROSS JOIN s WHERE x > depth
SELECT id, code FROM m, s WHERE left(m.site, 2) = s.country AND m.x = s.depth
SELECT site, id, name FROM m FULL JOIN (SELECT code AS site, name FROM s) AS u USING (site)
SELECT * FROM (SELECT site, n FROM m) AS a NATURAL JOIN (SELECT code AS site, depth FROM s) AS b
SELECT a.id, b.id FROM m AS a JOIN m AS b ON a.site = b.site AND a.day = b.day AND a.id < b.id
SELECT id, s.name, t.name FROM m LEFT JOIN (s JOIN s AS t ON s.country = t.country AND s.code <> t.code) ON site = s.code
SELECT id, u.one FROM m LEFT JOIN (SELECT code, 1 AS one FROM s) AS u ON site = u.code
SELECT id, code FROM m JOIN s ON m.site IS NOT DISTINCT FROM s.code
SELECT id, label FROM m JOIN (VALUES (1, 'one'), (2.0, 'two'), (NULL, 'none')) AS v (number, label) ON n = number

-- Sub-selects
SELECT id FROM m WHERE site IN (SELECT code FROM s WHERE depth > 5)
SELECT id FROM m WHERE site NOT IN (SELECT code FROM s)
SELECT id FROM m WHERE site NOT IN (SELECT code FROM s WHERE code IS NOT NULL)
SELECT id FROM m WHERE (left(site, 2), x) IN (SELECT country, depth FROM s)
SELECT id FROM m WHERE NOT EXISTS (SELECT 1 FROM s WHERE s.code = m.site AND s.depth > m.x)
SELECT id, (SELECT max(name) FROM s WHERE s.code = m.site), (SELECT count(*) FROM m AS o WHERE o.x < m.x) FROM m
SELECT id FROM m WHERE x > (SELECT avg(x) FROM m AS o WHERE o.site = m.site)
SELECT id FROM m WHERE x > ALL (SELECT depth FROM s WHERE country = 'DK')
SELECT id, x < ANY (SELECT depth FROM s), n = ANY (SELECT depth FROM s) FROM m
SELECT id, (SELECT name FROM s WHERE depth < m.x ORDER BY depth DESC, name LIMIT 1) FROM m
SELECT code FROM s WHERE EXISTS (SELECT 1 FROM m WHERE site = code AND n IN (SELECT n FROM m AS o WHERE o.x > s.depth))

-- Groups
SELECT site, count(*), count(n), count(DISTINCT n), sum(x), min(x), max(word), min(day) FROM m GROUP BY site
SELECT count(*), sum(x), max(x), string_agg(word, ',') FROM m WHERE n > 100
SELECT site, round(avg(x), 10), sum(DISTINCT x), bool_and(ok), bool_or(ok) FROM m GROUP BY 1 HAVING count(*) > 3
SELECT left(site, 2) AS country, count(*) FILTER (WHERE ok), sum(x) FILTER (WHERE n > 2) FROM m GROUP BY country
SELECT site, string_agg(word, ', ' ORDER BY x DESC, id), string_agg(DISTINCT word, '' ORDER BY word) FROM m GROUP BY site
SELECT site, round(stddev(x), 8), round(var_pop(x), 8), round(stddev_pop(n), 8), round(variance(n), 8) FROM m GROUP BY site
SELECT site, percentile_disc(0.5) WITHIN GROUP (ORDER BY x), percentile_cont(0.25) WITHIN GROUP (ORDER BY n) FROM m GROUP BY site
SELECT site, day FROM m GROUP BY site, day HAVING count(*) > 1
SELECT id FROM m WHERE (site, n) IN (SELECT site, n FROM m GROUP BY site, n HAVING count(*) > 1)
SELECT x, count(*) FROM m GROUP BY x
SELECT n, ok, sum(x) FROM m GROUP BY n, ok ORDER BY n NULLS FIRST, ok NULLS FIRST LIMIT 5
SELECT site, count(name) FROM m LEFT JOIN s ON n = depth GROUP BY site
SELECT DISTINCT site, ok FROM m
SELECT DISTINCT ON (site) site, id FROM m ORDER BY site, x DESC NULLS LAST, id
SELECT 1 FROM m HAVING sum(x) > 0
SELECT max(total) FROM (SELECT sum(n) AS total FROM m GROUP BY site) AS u

-- Order
SELECT id FROM m ORDER BY x, id LIMIT 7
SELECT id FROM m ORDER BY x DESC, id LIMIT 7 OFFSET 3
SELECT id, word FROM m ORDER BY 2 NULLS FIRST, 1 DESC FETCH FIRST 9 ROWS ONLY
SELECT id FROM m ORDER BY day DESC NULLS LAST, id OFFSET 50

-- Windows
SELECT id, row_number() OVER (PARTITION BY site ORDER BY x, id), rank() OVER (ORDER BY n), dense_rank() OVER (ORDER BY x DESC) FROM m
SELECT id, lag(x) OVER w, lead(word, 2, '-') OVER w, first_value(day) OVER w, ntile(3) OVER w FROM m WINDOW w AS (PARTITION BY site ORDER BY id)
SELECT id, sum(x) OVER (ORDER BY n), count(*) OVER (PARTITION BY site, n), max(x) OVER () FROM m
SELECT id, sum(x) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 FOLLOWING), round(avg(x) OVER (ORDER BY id ROWS 3 PRECEDING), 8) FROM m
SELECT id, last_value(x) OVER (PARTITION BY site ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM m
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY site, day ORDER BY id) AS place FROM m) AS u WHERE place > 1
SELECT id FROM (SELECT id, count(*) OVER (PARTITION BY site, n) AS copies FROM m WHERE ok) AS u WHERE copies > 1
SELECT id FROM (SELECT id, day - lag(day) OVER (PARTITION BY site ORDER BY day, id) AS gap FROM m) AS u WHERE gap > 100
SELECT site, rank() OVER (ORDER BY sum(x) DESC) FROM m GROUP BY site
SELECT id, rank() OVER (PARTITION BY site ORDER BY n), dense_rank() OVER (PARTITION BY site ORDER BY x DESC NULLS LAST), ntile(40) OVER (PARTITION BY site ORDER BY id) FROM m
SELECT id, lag(x, -1) OVER (ORDER BY id), lead(word, n::int % 3, word) OVER (ORDER BY id), lag(day, NULL) OVER (ORDER BY id), ntile(NULL) OVER (ORDER BY id) FROM m
SELECT id, lag(x, n::int % 5 - 2) OVER (PARTITION BY site ORDER BY id), ntile(abs(n)::int % 3 + 1) OVER (PARTITION BY site ORDER BY id) FROM m
SELECT id, min(word) OVER (ORDER BY n), bool_and(ok) OVER (ORDER BY id), count(*) FILTER (WHERE ok) OVER (ORDER BY n GROUPS BETWEEN 2 PRECEDING AND 1 PRECEDING) FROM m
SELECT id, first_value(x) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING), sum(x) OVER (ORDER BY id ROWS BETWEEN 3 FOLLOWING AND 1 FOLLOWING) FROM m
SELECT site, n, sum(count(*)) OVER (PARTITION BY site ORDER BY n), lag(max(x)) OVER (ORDER BY site, n) FROM m WHERE id > 3 GROUP BY site, n HAVING count(*) > 1
SELECT * FROM (SELECT site, rank() OVER (PARTITION BY count(*) % 2 ORDER BY min(id)) AS place FROM m JOIN s ON site = code GROUP BY site) AS u WHERE place > 1
SELECT id FROM (SELECT id, count(*) OVER (PARTITION BY site, n) AS a, count(*) OVER (PARTITION BY ok) AS b FROM m WHERE x > 0) AS u WHERE a > 1 AND b > 9
SELECT DISTINCT ON (site) site, id, row_number() OVER (PARTITION BY site ORDER BY id DESC) AS place FROM m ORDER BY site, place
SELECT DISTINCT ON (site) site, count(*) FROM m GROUP BY site, n ORDER BY site, count(*) DESC

-- Groups and sub-selects together
SELECT id FROM m WHERE x > (SELECT avg(x) FROM m AS o WHERE o.site = m.site)
SELECT code FROM s WHERE (SELECT count(*) + count(DISTINCT n) FROM m WHERE site = code AND ok) < 4
SELECT id FROM m WHERE (SELECT max(depth) FROM s WHERE code = site) BETWEEN n AND 50
SELECT id FROM m WHERE (site, n) NOT IN (SELECT code, depth FROM s)
SELECT code, total FROM s LEFT JOIN (SELECT site, coalesce(sum(x), 0) AS total FROM m GROUP BY site HAVING count(*) > 2) AS g ON site = code
SELECT name, count(*), sum(x) FILTER (WHERE ok), max(word) FROM s LEFT JOIN m ON site = code AND n > 1 GROUP BY name
SELECT count(*), sum(x), min(word) FROM m WHERE id < 0
SELECT count(*) FROM (SELECT DISTINCT site, n FROM m) AS u
SELECT DISTINCT count(*) FROM m GROUP BY site, n
SELECT lower(site), count(*) FROM m GROUP BY lower(site) ORDER BY count(*) DESC, 1 LIMIT 3
WITH g AS (SELECT site, count(*) AS c FROM m GROUP BY site) SELECT a.site, b.site FROM g AS a JOIN g AS b ON a.c < b.c

-- Set operations and WITH
SELECT site FROM m UNION SELECT code FROM s
SELECT n FROM m UNION ALL SELECT depth FROM s
SELECT x FROM m INTERSECT SELECT depth FROM s
SELECT code FROM s EXCEPT SELECT site FROM m WHERE n = 1
SELECT site FROM m UNION SELECT code FROM s INTERSECT SELECT 'NO1'
(SELECT id FROM m ORDER BY id LIMIT 2) UNION ALL (SELECT id FROM m ORDER BY id DESC LIMIT 2) ORDER BY 1 LIMIT 3
WITH big AS (SELECT * FROM m WHERE x > 1), sites (site, total) AS (SELECT site, sum(x) FROM big GROUP BY site) SELECT id, total FROM big JOIN sites USING (site)
WITH m AS (SELECT id FROM m WHERE n = 1) SELECT a.id FROM m AS a WHERE a.id + 1 NOT IN (SELECT id FROM m)
WITH RECURSIVE c (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 9) SELECT i FROM c WHERE i NOT IN (SELECT n FROM m WHERE n IS NOT NULL)
VALUES (1, 'a'), (2.5, NULL)

-- Lists and series
SELECT id, unnest(string_to_array(tags, ';')) FROM m
SELECT id, tag FROM m, unnest(string_to_array(tags, ';')) AS tag WHERE tag NOT IN ('a', 'b')
SELECT id, tag, place FROM m CROSS JOIN LATERAL unnest(string_to_array(tags, ';')) WITH ORDINALITY AS u (tag, place)
SELECT id, tag FROM m LEFT JOIN LATERAL regexp_split_to_table(tags, ';\s*') AS tag ON true
SELECT id, trim(unnest(string_to_array(tags, ';'))) AS tag FROM m WHERE n > 1
SELECT id, array_length(string_to_array(tags, ';'), 1), (string_to_array(tags, ';'))[2], 'b' = ANY (string_to_array(tags, ';')) FROM m
SELECT g FROM generate_series(1, 20, 3) AS g WHERE g NOT IN (SELECT id FROM m WHERE n > 2)
SELECT g::date FROM generate_series(DATE '2020-01-01', DATE '2020-03-01', INTERVAL '7 days') AS g EXCEPT SELECT day FROM m
SELECT id, word ~ '\ywords\y', word ~ '\mt', word ~* 'A\M', word ~ '\Yt', regexp_replace(word, '\y', '|', 'g'), word ~ '\\y', word ~ '[a:]\M' FROM m
SELECT v / 2 FROM (SELECT 7 AS v UNION ALL SELECT n FROM m) AS t
SELECT v / 2 FROM (VALUES (NULL), (7), (round(9.0))) AS t(v)
SELECT (SELECT 7 WHERE false UNION SELECT max(n) FROM m) / 2
WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i / 2 < 3) SELECT i / 2 FROM r
SELECT g / 2, sign(g::int) / 2 FROM m, generate_series(1, n) AS g
SELECT id, word ~ '^[[:alpha:]]+$', word ~ '[^[:alnum:] -]', word ~ '^[[:lower:]]', upper(word) SIMILAR TO '[[:upper:]]+' FROM m

-- Frames and offsets
SELECT id, lag(x, n::int, 5) OVER (ORDER BY id), lead(x, n::int, 5) OVER (ORDER BY id) FROM m
SELECT id, ntile(abs(n)::int + 1) OVER (PARTITION BY ok, day ORDER BY id) FROM m
SELECT id, lag(n, 1, 0.5) OVER (ORDER BY id), lag(day, 1, '2020-01-01') OVER (ORDER BY id), lag(word, 0) OVER (ORDER BY id) FROM m
SELECT id, lag(x, -3) OVER w, sum(x) OVER w, row_number() OVER w FROM m WINDOW w AS (PARTITION BY site ORDER BY id)
SELECT id, lead(x, -2) OVER w, min(x) OVER (w ROWS 2 PRECEDING), max(word) OVER (w ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) FROM m WINDOW w AS (PARTITION BY site ORDER BY id)
SELECT id, string_agg(word, ',') OVER (PARTITION BY site ORDER BY id ROWS 2 PRECEDING) FROM m
SELECT id, string_agg(word, site) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING) FROM m
SELECT id, count(*) OVER (ORDER BY id ROWS BETWEEN 0 PRECEDING AND 0 FOLLOWING), sum(n) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 3 PRECEDING) FROM m
SELECT id, count(*) OVER (ORDER BY n GROUPS BETWEEN 3 FOLLOWING AND 1 FOLLOWING), sum(x) OVER (ORDER BY n GROUPS BETWEEN 1 PRECEDING AND 2 PRECEDING) FROM m
SELECT id, min(x) OVER (ORDER BY id ROWS BETWEEN 3 FOLLOWING AND 1 FOLLOWING), max(x) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 3 PRECEDING) FROM m
SELECT id, min(x) FILTER (WHERE ok) OVER (ORDER BY id ROWS 3 PRECEDING), bool_or(ok) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING) FROM m
SELECT id, max(x) FILTER (WHERE ok) OVER (ORDER BY n GROUPS BETWEEN CURRENT ROW AND 1 FOLLOWING), min(word) FILTER (WHERE n > 1) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM m
SELECT id, last_value(n) OVER (ORDER BY n), first_value(n) OVER (ORDER BY n DESC GROUPS 1 PRECEDING), last_value(x) OVER (ORDER BY id ROWS BETWEEN 3 PRECEDING AND 1 PRECEDING) FROM m
SELECT id, first_value(x) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING), last_value(x) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 1 FOLLOWING) FROM m
SELECT id, first_value(x) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 1 FOLLOWING), last_value(x) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING) FROM m
SELECT id, rank() OVER (), dense_rank() OVER (PARTITION BY site), count(*) OVER (ORDER BY 1), sum(1) OVER (PARTITION BY 2) FROM m
SELECT id, sum(x) OVER (ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), max(day) OVER (PARTITION BY site ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) FROM m
SELECT record_id FROM (SELECT *, count(*) OVER (PARTITION BY site, n) c, sum(x) OVER (PARTITION BY site, n) t FROM m) u WHERE c > 1 AND ok OR t > 50
SELECT record_id FROM (SELECT *, count(*) OVER (PARTITION BY site, n, x) c FROM m) u WHERE c <> 1 AND ok
SELECT record_id FROM (SELECT *, count(x) OVER (PARTITION BY site, n) c FROM m) u WHERE c <> 1
SELECT record_id FROM (SELECT *, row_number() OVER (PARTITION BY site, n ORDER BY id) c FROM m) u WHERE 1 < c AND c < 3
SELECT count(*) FROM (SELECT *, row_number() OVER (PARTITION BY site, n ORDER BY id) c FROM m) u LEFT JOIN s ON c > 1
SELECT count(*) FROM (SELECT DISTINCT site, count(*) OVER (PARTITION BY site, n) c FROM m) u WHERE c > 1
SELECT count(*) FROM (SELECT site, count(*) OVER (PARTITION BY site, n) + 1 c FROM m) u WHERE c > 1
SELECT site, n, count(*) OVER () FROM m GROUP BY site, n HAVING count(*) > 1
SELECT site, min(id), max(id) FROM (SELECT *, row_number() OVER (ORDER BY id) - row_number() OVER (PARTITION BY site ORDER BY id) g FROM m) u GROUP BY site, g HAVING count(*) > 1
SELECT id, count(*) OVER (PARTITION BY g) FROM (SELECT id, sum(CASE WHEN ok THEN 1 ELSE 0 END) OVER (ORDER BY id) g FROM m) u
SELECT id FROM m ORDER BY rank() OVER (ORDER BY x), id LIMIT 4
SELECT DISTINCT rank() OVER (ORDER BY n) FROM m ORDER BY 1 LIMIT 3
SELECT id, count(*) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND 0 FOLLOWING), sum(x) OVER (ORDER BY n GROUPS BETWEEN 0 PRECEDING AND 2 PRECEDING) FROM m

-- Sub-selects by the record
SELECT id FROM m WHERE day IN (SELECT at FROM m)
SELECT id, (site, x) IN (SELECT code, depth FROM s), (site, x) NOT IN (SELECT code, depth FROM s WHERE country = 'SE'), (site, x) = ANY (SELECT code, depth FROM s) FROM m
SELECT id, x >= ALL (SELECT depth FROM s), x <> ANY (SELECT depth FROM s WHERE code = site), x = ALL (SELECT depth FROM s WHERE code = site), site LIKE ANY (SELECT country || '%' FROM s) FROM m
SELECT site, (SELECT max(name) FROM s WHERE code = site), count(*) IN (SELECT depth FROM s), EXISTS (SELECT 1 FROM s WHERE code = site) FROM m GROUP BY site
SELECT id, row_number() OVER (ORDER BY id) IN (SELECT depth FROM s), (SELECT count(*) FROM s WHERE code = site) + rank() OVER (ORDER BY n) FROM m
SELECT id, (SELECT count(*) FROM s WHERE code = site GROUP BY code), (SELECT count(*) FROM s WHERE code = site HAVING count(*) > 1), (SELECT coalesce(sum(depth), -1) FROM s WHERE code = site), (SELECT string_agg(name, ',' ORDER BY name) FROM s WHERE code = site) FROM m
SELECT record_id FROM m WHERE EXISTS (SELECT count(*) FROM s WHERE code = site)
SELECT record_id FROM m WHERE EXISTS (SELECT 1 FROM s WHERE code = site OFFSET 1)
SELECT record_id FROM m WHERE EXISTS (SELECT DISTINCT country FROM s WHERE code = site OFFSET 1)
SELECT record_id FROM m WHERE EXISTS (SELECT 1 FROM s WHERE code = site LIMIT 0)
SELECT record_id FROM m WHERE EXISTS (SELECT 1 FROM s WHERE code = site GROUP BY country HAVING count(*) > 1)
SELECT record_id FROM m WHERE x = (SELECT DISTINCT depth FROM s WHERE depth = 10)
SELECT record_id FROM m WHERE left(site, 2) = (SELECT DISTINCT country FROM s WHERE code = site)
SELECT record_id FROM m WHERE x > (SELECT depth FROM s WHERE code = site ORDER BY depth NULLS FIRST LIMIT 1 OFFSET 1)
SELECT record_id FROM m WHERE n IN (SELECT n FROM m o WHERE o.site = m.site AND o.id <> m.id ORDER BY id LIMIT 2)
SELECT record_id FROM m WHERE NOT EXISTS (SELECT 1 FROM s WHERE code = site UNION ALL SELECT 1 FROM s WHERE depth = x)
SELECT record_id FROM m WHERE x > (SELECT sum(depth * n) FROM s WHERE code = site)
SELECT record_id FROM m WHERE (SELECT count(*) FROM m o WHERE o.site IS NOT DISTINCT FROM m.site AND o.n IS NOT DISTINCT FROM m.n) > 1
SELECT record_id FROM m WHERE (SELECT count(*) FROM s WHERE m.ok) = 0
SELECT record_id FROM m WHERE (SELECT n + 1) > 2 AND (SELECT max(v) FROM (VALUES (n), (x)) t(v)) > 3
SELECT record_id FROM m WHERE EXISTS (SELECT 1 FROM unnest(string_to_array(tags, ';')) t WHERE trim(t) NOT IN ('a', 'b'))
SELECT record_id FROM m WHERE (SELECT count(*) - count(DISTINCT t) FROM unnest(string_to_array(tags, ';')) t) > 0
SELECT record_id FROM m WHERE n = (SELECT max(r) FROM (SELECT row_number() OVER (ORDER BY name) r FROM s WHERE code = site) u)
SELECT record_id FROM m WHERE n = (WITH c AS (SELECT * FROM s WHERE code = site) SELECT count(*) FROM c a, c b)
SELECT record_id FROM m WHERE n < (SELECT count(*) FROM (SELECT DISTINCT country FROM s WHERE depth > x) u)
SELECT m.record_id FROM m LEFT JOIN (SELECT code, coalesce(depth, 0) d, depth IS NULL e FROM s) u ON code = site WHERE d IS NULL OR e
SELECT * FROM (SELECT site, count(*) a FROM m GROUP BY site) u FULL JOIN (SELECT code site, count(*) b FROM s GROUP BY code) v USING (site) WHERE a IS DISTINCT FROM b
SELECT * FROM (SELECT n FROM m) u FULL JOIN (SELECT depth n FROM s) v USING (n) FULL JOIN (SELECT 2.5 n, 1 k) w USING (n)
SELECT * FROM (SELECT count(*) a FROM m) u FULL JOIN (SELECT count(*) b FROM s) v ON true
SELECT * FROM (SELECT 1 a WHERE false) u FULL JOIN (SELECT 2 b) v ON a = b
WITH RECURSIVE d(v) AS (SELECT min(day) FROM m UNION ALL SELECT v + 200 FROM d WHERE v < (SELECT max(day) FROM m)) SELECT v FROM d
WITH u AS MATERIALIZED (SELECT n FROM m) SELECT n FROM u WHERE n IN (SELECT x FROM m) UNION ALL SELECT n / 2 FROM u
WITH u AS (SELECT n FROM m) SELECT * FROM u WHERE 2.0 IN (SELECT n FROM u) AND n = 1
SELECT g FROM generate_series((SELECT min(n) FROM m), (SELECT max(n) FROM m)) g EXCEPT SELECT n FROM m
SELECT code, y FROM s CROSS JOIN generate_series(2020, 2022) y WHERE NOT EXISTS (SELECT 1 FROM m WHERE site = code AND extract(year FROM day) = y)

-- More groups and sets
SELECT site, percentile_disc(0.5) WITHIN GROUP (ORDER BY n::int) / 2, percentile_disc(0.9) WITHIN GROUP (ORDER BY day DESC), percentile_cont(0.1) WITHIN GROUP (ORDER BY x DESC), percentile_cont(0.5) WITHIN GROUP (ORDER BY x) FILTER (WHERE ok) FROM m GROUP BY site
SELECT * FROM (SELECT site, count(*) c FROM m GROUP BY site) u ORDER BY site LIMIT 2
SELECT site FROM m GROUP BY site UNION SELECT code FROM s GROUP BY code ORDER BY 1 LIMIT 3
SELECT site FROM m GROUP BY site EXCEPT SELECT code FROM s GROUP BY code ORDER BY 1
SELECT site FROM m GROUP BY site INTERSECT SELECT code FROM s GROUP BY code ORDER BY 1 DESC
SELECT site, n FROM m GROUP BY site, n UNION SELECT code, depth FROM s GROUP BY code, depth ORDER BY 1 NULLS FIRST, 2 NULLS FIRST LIMIT 9
SELECT 'x', count(*) FROM m GROUP BY 1
SELECT count(*) FROM m WHERE false GROUP BY site
SELECT count(*) FROM (SELECT 1 FROM m HAVING true) u
SELECT count(*) FROM (SELECT max(x) FROM m) u WHERE 1 = 1
SELECT count(*), count(NULL), sum(1), max(2), count(DISTINCT 1), bool_and(true), string_agg('a', '') FROM s
SELECT n > 2, count(*) FROM m GROUP BY n > 2 HAVING (n > 2) IS NOT NULL
SELECT n + 1 AS n, count(*) FROM m GROUP BY n ORDER BY n LIMIT 3
SELECT -n AS n FROM m WHERE n IS NOT NULL ORDER BY n + 0 LIMIT 1
SELECT CASE WHEN x > 1 THEN 'hi' ELSE 'lo' END k, count(*) FROM m GROUP BY k HAVING count(*) > 1
SELECT n::int / 2 AS k, sum(x) FROM m GROUP BY n::int / 2
SELECT extract(year FROM day), count(*) FROM m GROUP BY extract(year FROM day) HAVING extract(year FROM day) > 2020
SELECT day + INTERVAL '1 month', count(*) FROM m GROUP BY day + INTERVAL '1 month'
SELECT site, string_agg(word, NULL ORDER BY id), string_agg(word, tags ORDER BY id), string_agg(word, ',' ORDER BY id) FILTER (WHERE ok), min(at), max(day) - min(day) FROM m GROUP BY site
SELECT DISTINCT ON (site, ok) id FROM m ORDER BY site, ok, day DESC NULLS LAST, id LIMIT 5
SELECT record_id FROM (SELECT DISTINCT ON (site) * FROM m ORDER BY site, x DESC, id) u WHERE n > 1
SELECT record_id FROM (SELECT * FROM m ORDER BY x, id LIMIT 10) u WHERE n > 1
WITH RECURSIVE c(id, path) AS (SELECT id, id::text FROM m WHERE id = 1 UNION SELECT m.id, path || '>' || m.id FROM c JOIN m ON m.id = c.id * 2) SELECT * FROM c
WITH RECURSIVE c(a, b) AS (SELECT id, n FROM m UNION SELECT a, m.n FROM c JOIN m ON m.id = b) SELECT a FROM c WHERE a = b
SELECT t, count(*) FROM m, regexp_split_to_table(tags, '\s*;\s*') t GROUP BY t
SELECT DISTINCT unnest(string_to_array(tags, ';')) FROM m ORDER BY 1 LIMIT 2
SELECT NULL UNION ALL SELECT 1
SELECT '2' UNION SELECT n FROM m
SELECT day FROM m UNION SELECT at FROM m
SELECT n FROM m UNION SELECT x FROM m EXCEPT SELECT depth FROM s
SELECT count(*) FROM (SELECT site, n FROM m UNION SELECT code, depth FROM s) u
SELECT site FROM (SELECT site, n FROM m UNION ALL SELECT DISTINCT country, 1 FROM s) u
SELECT v / 2 FROM (SELECT 7 v UNION ALL SELECT 2.5) u
SELECT id FROM m ORDER BY id LIMIT ALL OFFSET 58
SELECT * FROM (SELECT id FROM m ORDER BY id DESC LIMIT 5) u ORDER BY id LIMIT 2 OFFSET 1
TABLE s
SELECT p, percentile_disc(p) WITHIN GROUP (ORDER BY g * 37 % 101), percentile_cont(p) WITHIN GROUP (ORDER BY g * g % 7 DESC) FROM (VALUES (0.0), (0.125), (0.5), (0.75), (1.0)) AS v (p), generate_series(1, 500) AS g GROUP BY p
SELECT percentile_disc(0) WITHIN GROUP (ORDER BY word), percentile_disc(1) WITHIN GROUP (ORDER BY at), percentile_cont(1) WITHIN GROUP (ORDER BY x), percentile_cont(0.5) WITHIN GROUP (ORDER BY 7 + 0 * n) FROM m WHERE word IN ('a', 'ab', 'banana')
SELECT site, array_to_string(array_agg(word ORDER BY id DESC), ', '), array_to_string(array_agg(DISTINCT id % 12), '+') FROM m GROUP BY site
SELECT id, array_to_string(array_agg(word), '') IS NULL, array_to_string(array_agg(tags) FILTER (WHERE ok), ' ') FROM m GROUP BY id
SELECT array_to_string(array_agg(DISTINCT day ORDER BY day DESC), ';') FROM m
SELECT id, array_to_string(array_agg(word) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING), '/'), array_to_string(ARRAY[site, word, tags], '-') FROM m

-- More values
SELECT id FROM m WHERE at - day > '1 day' AND at - '1 day'::interval > day
SELECT id FROM m WHERE day - '2020-01-01' > 30 AND at - '2020-01-01' > INTERVAL '1 hour'
SELECT id, date_trunc('month', day) + INTERVAL '1 month' - INTERVAL '1 day', date_trunc('quarter', day)::date, date_trunc('year', at), date_trunc('day', at), date_trunc('second', at) FROM m
SELECT id, day - INTERVAL '1.5 years', day + INTERVAL '2 weeks', at + INTERVAL '1 day 02:30:00' FROM m
SELECT id, to_char(day, 'YYYY'), to_char(day, 'YYYYMMDD'), to_char(at, 'HH24:MI'), to_char(day, 'YYYY"W"MM') FROM m
SELECT id, at::text, at || '', length(at::text), left(at::text, 13), at::text LIKE '% 00:%' FROM m
SELECT a.id, b.id FROM m a JOIN m b ON a.day = b.at AND a.x = b.n
SELECT id, substring(word, 0), substring(word, -1, 3), substr(word, n::int), left(word, n::int), right(word, n::int), lpad(word, n::int, 'xy'), rpad(word, n::int, ''), repeat(word, n::int), strpos(word, tags) FROM m
SELECT id, substring(word FROM tags), substring(word, '(x)?a'), regexp_replace(word, '', '-', 'g'), regexp_replace(word, 'a*', '-', 'g'), regexp_replace(word, 'A', 'x', 'i'), regexp_replace(word, 'a', NULL) FROM m
SELECT id, replace(word, '', 'x'), split_part(word, '', 1), split_part(word, '', -1), split_part(tags, '; ', 2), trim(word, NULL), concat_ws(NULL, word), concat(NULL), word || NULL, concat_ws(',', NULL, NULL) FROM m
SELECT id, upper('straße'), lower('İ'), initcap('o''neil mc-x 1st'), upper('ǆ'), lower('ΑΣ'), length('é'), ascii('é'), 'a' < 'B', 'a ' = 'a' FROM m WHERE id = 1
SELECT id, word LIKE '', word LIKE '%', word LIKE '_', word NOT ILIKE 'É_É', word LIKE tags, tags SIMILAR TO '%(a|b);%', word SIMILAR TO '[^a]_*', word LIKE ALL (ARRAY['%a%', '%b%']), word NOT LIKE ANY (ARRAY['a%']) FROM m
SELECT id, (regexp_match(word, 'a.'))[1], (regexp_match(word, '(a)(x)?'))[2], (regexp_match(word, 'a'))[2] FROM m
SELECT id, (n, site) <> (1, 'DK1'), (n, site) NOT IN ((1, 'DK1'), (NULL, 'SE1')), (n IS NULL)::int + (x IS NULL)::int, (n IS NULL) <> (x IS NULL), ok = (n > 2), ok > false, NULL = NULL, NULL IS NULL, n ISNULL, n NOTNULL FROM m
SELECT id, x BETWEEN n AND 5, word BETWEEN 'a' AND 'b', n NOT BETWEEN NULL AND 2, n IN (NULL), x IN (2, 2.5, 1e1), word IN (site, tags, 'a') FROM m
SELECT sum(record_id) / 8, max(record_id) / 7 FROM m
SELECT id, extract(year FROM age(at, day)) / 2, extract(month FROM age(at, day)), extract(day FROM age(at, day)), date_part('hour', age(day, at)), extract(second FROM age(day, at)), extract(epoch FROM age(day, at)) FROM m
SELECT a, b, extract(month FROM age(date '2019-11-29' + a * 7, date '2020-01-27' + b)), extract(day FROM age(date '2019-11-29' + a * 7, date '2020-01-27' + b)), age(date '2019-11-29' + a * 7, date '2020-01-27' + b) >= interval '2 months' FROM generate_series(0, 25) AS a, generate_series(0, 6) AS b
SELECT id, age(at, day) > '1 year 2 mons', interval '1' month <= age(at, day), age(at, day) NOT BETWEEN interval '-1 year' AND '30 days', age(day, at) < age(at, day), age(day) > interval '2 years' FROM m
SELECT record_id FROM m WHERE age(at, day) > interval '4 months 15 days'
SELECT t, to_number(t, '999G999D99'), to_number(t, '9999999.9'), to_number(t, 'FM999G999.999'), to_number(t, 'S0000000'), to_number(t, '999,999.999s') FROM (VALUES ('1'), ('-12.5'), (' +1,234.567'), ('12 345'), ('7.25-'), ('.5'), ('$19.99'), (NULL)) AS v (t)

-- Outer joins
SELECT m.record_id FROM m LEFT JOIN s ON code = site AND ok WHERE coalesce(depth, 0) = 0
SELECT m.record_id FROM m LEFT JOIN s ON false WHERE name IS NULL
SELECT m.record_id FROM m LEFT JOIN s ON code = site JOIN s t ON coalesce(s.country, 'NO') = t.country
SELECT m.record_id FROM s LEFT JOIN m ON code = site AND n = 5
SELECT m.record_id FROM m FULL JOIN s ON code = site WHERE n IS NULL
SELECT id, s.name, t.name FROM m JOIN s ON s.code = site AND n = 1 RIGHT JOIN s t ON t.depth = x
SELECT id, s.name, t.name FROM m JOIN s ON false RIGHT JOIN s t ON t.depth = x
SELECT id, s.name, t.name FROM m FULL JOIN s ON s.code = site FULL JOIN s t ON t.country = s.country AND t.depth > 2 WHERE id IS NULL OR id < 9
SELECT id, s.name, t.name FROM s t, m RIGHT JOIN s ON s.code = site AND n = 77
SELECT id, s.name, t.name FROM s t CROSS JOIN m RIGHT JOIN s ON s.code = site AND n = 1 AND t.depth = 7
SELECT site, count(*) FROM m FULL JOIN s ON code = site GROUP BY site
SELECT code, count(*) FROM m RIGHT JOIN s ON code = site GROUP BY code
SELECT DISTINCT code FROM s LEFT JOIN m ON code = site ORDER BY code LIMIT 2
SELECT id, t FROM m LEFT JOIN unnest(string_to_array(tags, ';')) t ON t = 'a'
SELECT id, s.name, t.name FROM m JOIN s ON s.code = site AND 1 = 0 FULL JOIN s t ON t.depth = x
SELECT code FROM s WHERE EXISTS (SELECT 1 FROM m JOIN s a ON s.depth > 5 AND a.code = site RIGHT JOIN s b ON b.depth = x WHERE b.name = s.name)
