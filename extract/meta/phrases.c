#include "extract/meta/phrases.h"

/* clang-format off */
static const char *const challenge_titles[] = {
    "just a moment", "one moment please", "one more step", "attention required", "access denied",
    "access to this page has been denied", "403 forbidden", "request rejected", "request blocked",
    "are you a robot", "are you human", "are you a human", "robot or human", "robot check",
    "bot verification", "human verification", "security check", "security checkpoint",
    "vercel security checkpoint", "checking your browser*", "verify you are human",
    "verifying you are human", "making sure you re not a bot", "pardon our interruption",
    "client challenge", "ddos guard", "captcha", "you have been blocked", "sorry you have been blocked",
    "too many requests", "429 too many requests", "nur einen moment", "einen moment bitte",
    "zugriff verweigert", "sicherheitsüberprüfung", "un instant", "accès refusé", "un momento",
    "acceso denegado", "ci siamo quasi", "um momento", "even geduld", "один момент", "доступ запрещен",
    "вы не робот", "请稍候", "安全验证", "しばらくお待ちください", NULL,
};

static const char *const challenge_phrases[] = {
    "checking your browser", "checking if the site connection is secure",
    "review the security of your connection", "that you are human", "that you re human",
    "that you are a human", "verify you are human", "verify you re human", "verify you are a human",
    "verifying you are human", "confirm you are human", "confirm you are a human",
    "prove you are human", "prove you re human", "you are not a robot", "you re not a robot",
    "you are not a bot", "you re not a bot", "think you were a bot",
    "enable javascript and cookies to continue", "enable js and disable any ad blocker",
    "complete the security check", "performing security verification", "unusual traffic from your",
    "enter the characters you see", "incapsula incident id", "cloudflare ray id",
    "blocked by network security", "dass sie ein mensch sind", "dass sie kein roboter sind",
    "ihr browser wird überprüft", "que vous êtes humain", "que vous êtes un humain",
    "vous n êtes pas un robot", "que eres humano", "que usted es un ser humano", "que no eres un robot",
    "di essere un essere umano", "non sei un robot", "que você é humano", "não é um robô",
    "dat u een mens bent", "geen robot bent", "że jesteś człowiekiem", "что вы не робот",
    "что вы человек", "проверка браузера", "确认您是真人", "人机验证", "人間であることを確認", "ロボットではないこと", "사람인지 확인",
    NULL,
};

static const char *const consent_titles[] = {
    "your privacy", "your privacy choices", "your privacy matters", "we value your privacy",
    "we respect your privacy", "we care about your privacy", "before you continue",
    "before you continue to*", "cookie consent", "cookie wall", "cookiewall", "privacy gate", "consent",
    "we use cookies", "bevor sie fortfahren", "bevor sie zu*", "ihre privatsphäre",
    "ihre datenschutzeinstellungen", "zustimmung", "avant de continuer", "avant d accéder à*",
    "vos paramètres de confidentialité", "votre vie privée", "antes de continuar", "tu privacidad",
    "prima di continuare", "la tua privacy", "voordat je verdergaat*", "jouw privacy instellingen",
    NULL,
};

static const char *const consent_phrases[] = {
    "accept cookies to", "accept our cookies", "accept all cookies", "we use cookies",
    "site uses cookies", "we and our partners", "consent to the use of cookies",
    "agree to the use of cookies", "wir verwenden cookies", "wir nutzen cookies", "verwendet cookies",
    "cookies akzeptieren", "akzeptieren sie cookies", "akzeptieren sie die cookies",
    "wir und unsere partner", "mit werbung und tracking", "nous utilisons des cookies",
    "accepter les cookies", "acceptez les cookies", "avec nos partenaires nous", "utilizamos cookies",
    "usamos cookies", "aceptar cookies", "acepta las cookies", "aceitar cookies",
    "utilizziamo i cookie", "accetta i cookie", "wij gebruiken cookies", "we gebruiken cookies",
    "cookies accepteren", "używamy plików cookie", "vi använder cookies", "мы используем файлы cookie",
    "我们使用cookie", "cookieを使用", NULL,
};

static const char *const sign_in_titles[] = {
    "sign in", "signin", "log in", "login", "log on", "sign in to*", "log in to*", "login to*",
    "log into*", "sign in or*", "log in or*", "login or*", "please sign in", "please log in",
    "sign up or log in", "login required", "sign in required", "authentication required",
    "authorization required", "401 unauthorized", "single sign on", "anmelden", "anmeldung",
    "einloggen", "connexion", "se connecter", "identifiez vous", "iniciar sesión", "inicia sesión",
    "accedi", "iniciar sessão", "inloggen", "aanmelden", "zaloguj się", "logowanie", "logga in", "вход",
    "войти", "авторизация", "登录", "ログイン", "로그인", NULL,
};

static const char *const sign_in_phrases[] = {
    "sign in to continue", "log in to continue", "login to continue", "sign in to view",
    "log in to view", "log in to see", "sign in to see", "must be logged in to view",
    "must be logged in to see", "must be logged in to do that", "must be signed in to view",
    "need to sign in", "need to log in", "you must log in to view", "bitte melden sie sich an",
    "bitte melde dich an", "connectez vous pour continuer", "veuillez vous connecter",
    "inicia sesión para continuar", "accedi per continuare", "faça login para continuar",
    "log in om verder te gaan", "войдите чтобы продолжить", "请先登录", "ログインしてください", NULL,
};

static const char *const not_found_titles[] = {
    "404", "404 error", "error 404*", "404 not found", "404 page*", "not found", "page not found",
    "file not found", "post not found", "article not found", "nothing found", "410 gone",
    "oops page not found", "page does not exist", "page unavailable", "fehler 404", "nicht gefunden",
    "seite nicht gefunden", "seite wurde nicht gefunden", "erreur 404", "page introuvable",
    "page non trouvée", "página no encontrada", "página não encontrada", "pagina non trovata",
    "pagina niet gevonden", "nie znaleziono strony", "sidan hittades inte", "страница не найдена",
    "页面不存在", "页面未找到", "ページが見つかりません", "페이지를 찾을 수 없습니다", NULL,
};

static const char *const not_found_phrases[] = {
    "page can t be found", "page cannot be found", "page could not be found", "page was not found",
    "page doesn t exist", "page does not exist", "page no longer exists", "page is no longer available",
    "page isn t available", "page you are looking for", "page you re looking for",
    "page you were looking for", "page you requested", "can t find that page",
    "couldn t find that page", "couldn t find this page", "couldn t find the page",
    "was not found on this server", "nothing was found at this location",
    "seite konnte nicht gefunden werden", "seite konnte leider nicht gefunden", "seite existiert nicht",
    "seite existiert leider nicht", "page n existe pas", "page que vous recherchez",
    "page demandée n existe", "página no existe", "página que buscas", "página não existe",
    "pagina non esiste", "pagina che stai cercando", "pagina bestaat niet", "strona nie istnieje",
    "страницы не существует", "页面不存在", "お探しのページ", NULL,
};

static const char *const parked_titles[] = {
    "domain for sale", "parked domain", "domain parked", "domain expired", "account suspended",
    "welcome to nginx", "apache2 ubuntu default page", "apache2 debian default page",
    "default web site page", NULL,
};

static const char *const parked_phrases[] = {
    "this domain is for sale", "this domain may be for sale", "this domain name is for sale",
    "this website is for sale", "com is for sale", "net is for sale", "org is for sale",
    "buy this domain", "this domain is parked", "is parked free", "this domain has expired",
    "this domain name has expired", "domain registration has expired",
    "this domain was recently registered", "inquire about this domain",
    "this account has been suspended", "diese domain steht zum verkauf", "diese domain kaufen",
    "domain ist geparkt", "hier entsteht eine neue internetpräsenz", "ce domaine est à vendre",
    "ce nom de domaine est à vendre", "este dominio está en venta", "este dominio está a la venta",
    "este domínio está à venda", "questo dominio è in vendita", "deze domeinnaam is te koop",
    "domena jest na sprzedaż", "домен продается", "域名出售", "このドメインを購入", NULL,
};

const char *const ls_placeholder_phrases[] = {
    " loading ", " please wait ", " redirecting ", "enable javascript", "javascript enabled",
    "javascript is not available", "javascript is disabled", "javascript is required",
    "javascript is turned off", "javascript must be enabled", "requires javascript", "needs javascript",
    "without javascript", "turn on javascript", "something went wrong", "browser is not supported",
    "unsupported browser", "aktivieren sie javascript", "javascript aktivieren", "wird geladen",
    "activer javascript", "activez javascript", " chargement ", "activa javascript",
    "habilitar javascript", " cargando ", " carregando ", " caricamento ", "включите javascript",
    " загрузка ", "启用javascript", "启用 javascript", "加载中", "javascriptを有効", "読み込み中", NULL,
};

const char *const ls_paywall_phrases[] = {
    "subscribe to read", "subscribe to continue", "subscribe to keep reading",
    "subscribe now to continue", "subscribe to unlock", "to continue reading", "to keep reading",
    "continue reading with", "keep reading with", "already a subscriber", "already a paid subscriber",
    "for subscribers only", "for paid subscribers", "for paying subscribers",
    "only available to subscribers", "exclusive to subscribers", "member only story",
    "to read the full story", "to read the full article", "to read the rest of this",
    "unlock this article", "weiterlesen mit", "jetzt weiterlesen", "um weiterzulesen",
    "bereits abonnent", "nur für abonnenten", "schon ein abo", "réservé aux abonnés",
    "réservée aux abonnés", "déjà abonné", "pour lire la suite", "suscríbete para seguir leyendo",
    "exclusivo para suscriptores", "ya eres suscriptor", "riservato agli abbonati",
    "abbonati per continuare", "exclusivo para assinantes", "alleen voor abonnees",
    "только для подписчиков", "有料会員限定", "付费阅读", NULL,
};
/* clang-format on */

const LsWall ls_walls[] = {
    { LS_PAGE_CHALLENGE, 150, challenge_titles, challenge_phrases },
    { LS_PAGE_PARKED, 250, parked_titles, parked_phrases },
    { LS_PAGE_NOT_FOUND, 150, not_found_titles, not_found_phrases },
    { LS_PAGE_SIGN_IN, 150, sign_in_titles, sign_in_phrases },
    { LS_PAGE_CONSENT, 500, consent_titles, consent_phrases },
};

const size_t ls_wall_count = G_N_ELEMENTS(ls_walls);
