// An OpenID provider that signs in whomever the X-Test-User header names. Usage: ISSUER CALLBACK
import { generateKeyPairSync, sign } from 'node:crypto';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

const [issuer, callback] = process.argv.slice(2);
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });

const provider = new Provider(issuer, {
  clients: [{ client_id: 'descry', client_secret: 'a+b%c', redirect_uris: [callback] }],
  jwks: { keys: [privateKey.export({ format: 'jwk' })] },
  claims: { email: ['email', 'email_verified'], profile: ['groups'] },
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  interactions: { url: (_, interaction) => `${issuer}/interaction/${interaction.uid}` },
  findAccount: (_, accountId) => ({
    accountId,
    claims: () => ({
      sub: accountId,
      email: `${accountId}@example.org`,
      email_verified: accountId !== 'unverified',
      groups: accountId === 'staffer' ? ['staff'] : [],
    }),
  }),
});

const encode = (object) => Buffer.from(JSON.stringify(object)).toString('base64url');

function signed(claims) {
  const content = `${encode({ alg: 'RS256', typ: 'JWT' })}.${encode(claims)}`;
  return `${content}.${sign('sha256', Buffer.from(content), privateKey).toString('base64url')}`;
}

// Users of these names get an ID token with that one fault.
const faults = {
  signature: (claims) => signed(claims).replace(encode(claims), encode({ ...claims, groups: ['staff'] })),
  unsigned: (claims) => `${encode({ alg: 'none', typ: 'JWT' })}.${encode(claims)}.`,
  expired: (claims) => signed({ ...claims, exp: claims.iat - 3600 }),
  audience: (claims) => signed({ ...claims, aud: 'other' }),
  issuer: (claims) => signed({ ...claims, iss: 'https://other.test' }),
  nonce: (claims) => signed({ ...claims, nonce: 'other' }),
};

provider.use(async (context, next) => {
  await next();
  if (!context.body?.id_token) return;
  const claims = JSON.parse(Buffer.from(context.body.id_token.split('.')[1], 'base64url'));
  context.body.id_token = faults[claims.sub]?.(claims) ?? context.body.id_token;
});

async function signIn(request, response) {
  const accountId = request.headers['x-test-user'];
  const grant = new provider.Grant({ accountId, clientId: 'descry' });
  grant.addOIDCScope('openid email profile');
  const consent = { grantId: await grant.save() };
  await provider.interactionFinished(request, response, { login: { accountId }, consent });
}

const serve = provider.callback();
createServer((request, response) =>
  request.url.startsWith('/interaction/') ? signIn(request, response) : serve(request, response),
).listen(new URL(issuer).port, '127.0.0.1');
