"""What Fate's skills and approaches are called in other languages."""

from app.rules.values import match_key

# French, German, Italian, Polish, Portuguese, Russian, Spanish and Turkish, mixed.
_NAMES = {
    "Academics": "académique akademik bildung estudos nauka",
    "Athletics": "athlétisme athletik atletica atletismo wysportowanie атлетика çeviklik",
    "Burglary": "cambriolage diebeskünste włamanie roubo robar воровство hırsızlık",
    "Contacts": "relations kontakte contatti kontakty contatos contactos контакты bağlantılar",
    "Crafts": "métiers handwerk artigianato ingegneria rzemiosło ofícios máquinas ремесло zanaat",
    "Deceive": "tromperie täuschung raggirare oszustwo enganar обман aldatmaca",
    "Drive": "conduite fahren guidare prowadzenie condução conducir вождение sürücülük",
    "Empathy": "empathie empatia empati эмпатия",
    "Fight": "combat kämpfen combattere walka lutar pelear драка yakındövüş",
    "Investigate": "enquête nachforschung investigare śledztwo investigar расследование",
    "Lore": "érudition wissen conoscenze wiedza conhecimentos saber познания ilim",
    "Notice": "observation wahrnehmung percezione spostrzegawczość percepção percepción внимательность"
    " farkındalık",
    "Physique": "kraft fisico tężyzna vigor телосложение beden",
    "Provoke": "intimidation provozieren provocare prowokacja provocar провокация kışkırtma",
    "Rapport": "sociabilité charisma influenzare relacje comunicação carisma взаимопонимание muhabbet",
    "Resources": "ressources ressourcen risorse zasoby recursos ресурсы kaynaklar",
    "Shoot": "tir schießen sparare strzelanie atirar disparar стрельба atıcılık",
    "Stealth": "discrétion heimlichkeit discrezione ukrywanie furtividade sigilo скрытность gizlilik",
    "Will": "volonté wille volontà wola vontade voluntad воля irade",
    "Careful": "prudent soigneux sorgfältig cauto ostrożnie cuidadoso аккуратный",
    "Clever": "astucieux scharfsinnig ingegnoso sprytnie esperto ingenioso умный",
    "Flashy": "flamboyant tollkühn appariscente efektownie estiloso llamativo эффектный",
    "Forceful": "puissant kraftvoll vigoroso siłowo poderoso сильный",
    "Quick": "rapide flink rapido szybko ágil проворный",
    "Sneaky": "sournois tückisch furtivo podstępnie sorrateiro хитрый",
}
_ENGLISH = {match_key(name): english for english, names in _NAMES.items() for name in names.split()}


def english_for(name: str) -> str | None:
    return _ENGLISH.get("".join(filter(str.isalpha, match_key(name))))
