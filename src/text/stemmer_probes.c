#include "text/stemmer_probes.h"

#include "base/bytes.h"

/* clang-format off */
static const stemmer_probes probes[] = {
    {"arabic",
     "الكتاب المدرسة يكتبون الطلاب بيتها العمل الحكومة سيارات والمدينة للأطفال قالت جديدة "
     "المعلمين كتابهم بالقلم يذهب",
     "فسيكتبونها أَكَلَ"},
    {"armenian",
     "գրքերը տանը քաղաքում երեխաների աշխատել գնում մարդիկ դպրոցից կառավարության գեղեցիկ խոսում"
     " երկրի օրերին ընկերներ կարդացի ջուրը", ""},
    {"basque",
     "etxean liburuak mendiko haurrentzat egiten gizonaren herrietan lanerako egunak ikasleek "
     "eskolatik handia urtean hizkuntza lagunekin gobernuaren", ""},
    {"catalan",
     "cases llibres treballant ciutats parlava nacionals ràpidament nens menjar països "
     "informació petita escoles pensem govern arribat",
     "l'home col·lecció"},
    {"czech",
     "domy knihami pracovat městech dětem dobrého školy vláda lidé nových země mluvil ulici "
     "otázky přátelé rokem", ""},
    {"danish",
     "husene bøger arbejder byerne børnene hurtigt skolen regeringens venner spiste landet "
     "muligheder største dagen talte kærlighed",
     "pc'en cd'er hobb jazz staff"},
    {"dutch",
     "huizen boeken werken steden kinderen gemaakt scholen regering vrienden mogelijkheden "
     "groot jaren water nieuwe vragen tijd",
     "lichamelijk opheffende"},
    {"english",
     "houses books working cities children quickly schools government friends played "
     "nationally happiness largest days studies running",
     "added emergency evening geologist lateral organization pasted skis universal vying "
     "internal interfered"},
    {"esperanto",
     "domoj librojn laboras urboj infanoj rapide lernejo registaro amikojn manĝis landoj "
     "ebleco granda tagojn parolanta skribos", ""},
    {"estonian",
     "majades raamatud töötab linnas lastele kiiresti koolist valitsuse sõpradega rääkis "
     "riigid võimalused suurem päeval inimesi aastal",
     "google'i shakespeare'ile"},
    {"finnish",
     "taloissa kirjat työtä kaupungin lapsille nopeasti koulusta hallituksen ystävät puhuivat "
     "maassa mahdollisuus suurempi päivänä ihmisiä vuonna",
     "show'n bordeaux'ssa within"},
    {"french",
     "maisons livres travaillent villes enfants rapidement écoles gouvernement amis mangeait "
     "nationale possibilités grandes jours parler heureuse",
     "l'homme française mauvais malais niais bijoux"},
    {"german",
     "häuser bücher arbeiten städte kindern schnell schulen regierung freunde gespielt landes "
     "möglichkeiten grössten tage sprechen neue",
     "haeuser system lehrerinnen regeln arbeitet peter's"},
    {"greek",
     "σπίτια βιβλία δουλεύουν πόλεις παιδιά γρήγορα σχολείο κυβέρνηση φίλους έφαγε χώρες "
     "δυνατότητα μεγάλος ημέρες μιλάμε ανθρώπων", ""},
    {"hindi",
     "घरों किताबें करता शहरों बच्चे जल्दी लड़कियों सरकार दोस्तों खाया देशों संभावनाएं बड़ा "
     "दिनों बोलना जाएगा", ""},
    {"hungarian",
     "házak könyvet dolgozik városban gyerekeknek gyorsan iskolából kormány barátaim beszélt "
     "országok lehetőséget nagyobb napon emberekkel évben", ""},
    {"indonesian",
     "rumahnya bukunya bekerja perkotaan makanan secepatnya pelajaran pemerintah berteman "
     "dimakan negara kemungkinan terbesar harian membaca menulis", ""},
    {"irish",
     "tithe leabhair oibríonn cathracha páistí tapaidh scoileanna rialtas cairde labhair "
     "tíortha féidearthacht bhfear laethanta ndaoine scríobhaimid", ""},
    {"italian",
     "case libri lavorano città bambini rapidamente scuole governo amici mangiava nazionale "
     "possibilità grandi giorni parlare felicità",
     "divano l'uomo dell'anno"},
    {"lithuanian",
     "namuose knygos dirba miestuose vaikams greitai mokyklos vyriausybė draugais kalbėjo "
     "šalyse galimybės didelis dienomis žmonių metais",
     "sesers moteris kompiuteris google'as"},
    {"nepali",
     "घरमा किताबहरू गर्छ शहरको बच्चाहरूलाई छिटो विद्यालयबाट सरकारले साथीहरू खायो देशको "
     "सम्भावना ठूलो दिनमा बोल्नु गरेको", ""},
    {"norwegian",
     "husene bøker arbeider byene barna raskt skolen regjeringens venner spiste landet "
     "muligheter største dagen snakket kjærlighet",
     "ellers revers fôret pc'en"},
    {"persian",
     "کتابها خانه کارها شهرها کودکان سریع مدرسه دولت دوستان خوردند کشورها امکانات بزرگترین "
     "روزها گفتیم بهتر", ""},
    {"polish",
     "domach książki pracują miastach dzieciom szybko szkoły rządu przyjaciele mówił krajów "
     "możliwości największy dniach ludzi nowego",
     "harry'ego"},
    {"portuguese",
     "casas livros trabalham cidades crianças rapidamente escolas governo amigos comia "
     "nacional possibilidades grandes dias falar informação", ""},
    {"romanian",
     "casele cărțile lucrează orașelor copiii repede școlile guvernului prieteni vorbește "
     "națională posibilități mare zilele oamenilor informații",
     "naţională vorbeşte"},
    {"russian",
     "домах книги работают городов детям быстро школы правительство друзьями говорил странах "
     "возможности большой днями людей нового",
     "ёлками"},
    {"serbian",
     "kućama knjige rade gradovima deci brzo škole vlada prijatelji govorio zemljama "
     "mogućnosti najveći danima ljudi novog",
     "кућама"},
    {"sesotho",
     "matlo dibuka sebetsa metse bana kapele sekolong mmuso metswalle buile dinaha monyetla "
     "kgolo matsatsi batho ngotse", ""},
    {"spanish",
     "casas libros trabajan ciudades niños rápidamente escuelas gobierno amigos comía nacional"
     " posibilidades grandes días hablar información",
     "informacion evolucion"},
    {"swedish",
     "husen böcker arbetar städerna barnen snabbt skolan regeringens vänner spelade landet "
     "möjligheter största dagen talade kärlek",
     "nervöst seriöst"},
    {"tamil",
     "வீடுகள் புத்தகங்கள் வேலைக்கு நகரத்தில் குழந்தைகளுக்கு வேகமாக பள்ளியில் அரசின் நண்பர்கள் "
     "பேசினார் நாடுகளில் வாய்ப்பு பெரிய நாட்கள் மக்களை செய்கிறது", ""},
    {"turkish",
     "evlerde kitaplar çalışıyor şehirlerin çocuklara hızlı okuldan hükümetin arkadaşları "
     "konuştu ülkede olanaklar büyüktür günlerde insanların yılında",
     "türkiye'dir"},
    {"ukrainian",
     "будинках книги працюють містах дітям швидко школи уряду друзями говорив країнах "
     "можливості великий днями людей нового", ""},
    {"yiddish",
     "הייזער ביכער ארבעטן שטעט קינדער שנעל שולן רעגירונג פריינד געשפילט לענדער מעגלעכקייט "
     "גרויסע טעג רעדן מענטשן", ""},
};
/* clang-format on */

/* The two kinds of fingerprint, by the major version of Snowball. 2 stands for 2.1 and 2.2. */
static const struct {
    const char *algorithm;
    unsigned major;
    uint64_t older, today;
} known[] = {
    {"arabic", 2, 0xF35E66565F6003EB, 0x16C7FDAB760C1246},
    {"armenian", 2, 0xF35E66565F6003EB, 0xE574529A911244C6},
    {"basque", 2, 0x803792F23C6DE3FB, 0x17D1DED11D08F152},
    {"catalan", 2, 0x2A178AFC0EE5C297, 0xFEFE5A36D6B33F82},
    {"danish", 2, 0x0EDE7060CC769F1B, 0x72D48A2418DE531E},
    {"dutch", 2, 0x6E265C6F4FB7D133, 0x640CA6C44DCDAD82},
    {"english", 2, 0x4C3E23149D65CA4F, 0x2EB77660E66586EA},
    {"finnish", 2, 0x94FE903526ADB0E9, 0x7F6BB559A189EFB2},
    {"french", 2, 0x05C0F4C6549E9A1F, 0xAD10DB38D1FC158E},
    {"german", 2, 0xA9688944EB24AA05, 0xDD01C5F037288E0E},
    {"greek", 2, 0xF35E66565F6003EB, 0x26771AE71430EA3A},
    {"hindi", 2, 0xF35E66565F6003EB, 0x129E781FD6420E56},
    {"hungarian", 2, 0x88D206C550AEF925, 0xA6E10D0ABE43899A},
    {"indonesian", 2, 0xF35E66565F6003EB, 0xFAC3CD470E3C7F12},
    {"irish", 2, 0xF35E66565F6003EB, 0x6561A829F5ACE396},
    {"italian", 2, 0xF35E66565F6003EB, 0xC9B2D69A5138B90E},
    {"lithuanian", 2, 0xC50344C2134A95BB, 0x84740A8241AD3166},
    {"nepali", 2, 0xF35E66565F6003EB, 0x111B8807F86820AE},
    {"norwegian", 2, 0x0EDE7060CC769F1B, 0x7A86CDE418FEFF0A},
    {"porter", 2, 0x432CCAB9DE41A467, 0x2EB7F670E7E52A2A},
    {"portuguese", 2, 0xF6CAA01AFA3A621F, 0xCD2EF658507D02D2},
    {"romanian", 2, 0xF35E66565F6003EB, 0xD1DC52A68A19C772},
    {"russian", 2, 0x25A70B2CA8F0BBD9, 0x3CA2BD02C920D452},
    {"serbian", 2, 0xE996A03C8DBCAAB1, 0x7313D334F5BE2036},
    {"spanish", 2, 0x7D66286DED74FF9D, 0xC868EB58105D56EA},
    {"swedish", 2, 0x0EDE7060CC769F1B, 0x7FD692225EED94D2},
    {"tamil", 2, 0xF35E66565F6003EB, 0xF644CDF42A89CA7E},
    {"turkish", 2, 0xFD3C77D8537F326F, 0x627FA7697B82ADEE},
    {"yiddish", 2, 0xF35E66565F6003EB, 0x589B9C3BB58593E6},
    {"dutch", 3, 0xDA286DCE0E5AABFF, 0x647DF7D69D65DA52},        /* 3.0 */
    {"dutch_porter", 3, 0x22BC516D9F7AB6CB, 0x640CA6C44DCDAD82}, /* 3.0 */
    {"english", 3, 0xE9F40833B2D0024F, 0x2EB77660E665F912},      /* 3.0 */
    {"dutch", 3, 0x431754807E976E13, 0x647DF7D69D65DA52},        /* 3.1 */
    {"dutch_porter", 3, 0x38F95FC9EEE7F3DD, 0x640CA6C44DCDAD82}, /* 3.1 */
    {"english", 3, 0xCD8B36F18DE3DC8D, 0x2EB77660E66547DE},      /* 3.1 */
};

const stemmer_probes *probes_of(const char *language)
{
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        if (strcmp(probes[i].language, language) == 0)
            return &probes[i];
    return NULL;
}

uint64_t known_fingerprint(const char *algorithm, uint64_t older)
{
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].older == older && strcmp(known[i].algorithm, algorithm) == 0)
            return known[i].today;
    return 0;
}

uint64_t fingerprint_in_snowball(unsigned major, const char *algorithm)
{
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].major == major && strcmp(known[i].algorithm, algorithm) == 0)
            return known[i].today;
    return 0;
}
